import { execFileSync } from 'node:child_process';
import { WARFOG, expect, test } from './table.js';

// No test asserts a time. This one bounds the work of a frame, and prints the times that it saw.
test('a 1024x1024 map pans with little work in each frame', async ({ table, page }) => {
  const world = JSON.parse(execFileSync(WARFOG, ['generate', '--players', '256', '--spacing', '64'], { maxBuffer: 1 << 28 }));
  expect([world.world.map.half_width, world.world.map.half_height]).toEqual([512, 512]);
  await table.serve(world);
  let largest = 0;
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (largest = Math.max(largest, payload.length))));
  await table.sit(world.players[0].id);
  await expect.poll(() => table.texts()).not.toEqual([]);

  for (const zoomOuts of [0, 12]) {
    for (let press = 0; press < zoomOuts; press++) await page.keyboard.press('-');
    const frames = await page.evaluate(async () => {
      const canvas = document.querySelector('canvas.map');
      const pen = canvas.getContext('2d');
      let copies = 0;
      pen.drawImage = (...args) => (copies++, CanvasRenderingContext2D.prototype.drawImage.apply(pen, args));
      const seen = [];
      for (let last = await new Promise(requestAnimationFrame); seen.length < 240; ) {
        copies = 0;
        for (const code of ['ArrowRight', 'ArrowDown']) dispatchEvent(new KeyboardEvent('keydown', { code }));
        const now = await new Promise(requestAnimationFrame);
        seen.push({ ms: now - last, copies });
        last = now;
      }
      return seen;
    });
    const times = frames.map(({ ms }) => ms).sort((a, b) => a - b);
    console.log(`${zoomOuts ? 'far' : 'near'}: a frame takes ${times[120].toFixed(1)} ms, and 95% take up to ${times[228].toFixed(1)} ms`);
    expect(Math.max(...frames.map(({ copies }) => copies))).toBeLessThan(80);
    expect(frames.filter(({ copies }) => copies > 1).length).toBeGreaterThan(30);
  }
  expect(largest, 'a view covers the screen, not the map').toBeLessThan(1024 * 1024 / 2);
});
