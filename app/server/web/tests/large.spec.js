import { execFileSync } from 'node:child_process';
import { WARFOG, expect, quietFords, test } from './harness.js';

// No test asserts a time. This one bounds the work of a frame, and prints the times that it saw.
async function panAcross(flags, harness, page) {
  const world = JSON.parse(execFileSync(WARFOG, ['generate', '--players', '256', '--spacing', '64', ...flags], { maxBuffer: 1 << 28 }));
  expect([world.world.map.half_width, world.world.map.half_height]).toEqual([512, 512]);
  await harness.serve(world);
  let largest = 0;
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => (largest = Math.max(largest, payload.length))));
  await harness.signIn(world.players[0].id);
  await expect.poll(() => harness.texts()).not.toEqual([]);

  for (const zoomOuts of [0, 12]) {
    for (let press = 0; press < zoomOuts; press++) await page.keyboard.press('-');
    const frames = await page.evaluate(async () => {
      const canvas = document.querySelector('canvas.map');
      const pen = canvas.getContext('2d');
      let [copies, painted] = [0, 0];
      document.createElement = (tag) => ((painted += tag === 'canvas'), Document.prototype.createElement.call(document, tag));
      pen.drawImage = (...args) => (copies++, CanvasRenderingContext2D.prototype.drawImage.apply(pen, args));
      const seen = [];
      for (let last = await new Promise(requestAnimationFrame); seen.length < 240; ) {
        copies = painted = 0;
        for (const code of ['ArrowRight', 'ArrowDown']) dispatchEvent(new KeyboardEvent('keydown', { code }));
        const now = await new Promise(requestAnimationFrame);
        seen.push({ ms: now - last, copies, painted });
        last = now;
      }
      return seen;
    });
    const times = frames.map(({ ms }) => ms).sort((a, b) => a - b);
    console.log(`${zoomOuts ? 'far' : 'near'}: a frame takes ${times[120].toFixed(1)} ms, and 95% take up to ${times[228].toFixed(1)} ms`);
    expect(Math.max(...frames.map(({ copies }) => copies))).toBeLessThan(80);
    const sum = (key) => frames.reduce((total, frame) => total + frame[key], 0);
    expect(sum('painted'), 'a tile is painted once, and copied many times').toBeLessThan(sum('copies') / 5);
  }
  expect(largest, 'a view covers the screen, not the map').toBeLessThan(1024 * 1024 / 2);
}

test('a 1024x1024 map pans with little work in each frame', ({ harness, page }) => panAcross([], harness, page));

test('so does a round one of hexes', ({ harness, page }) => panAcross(['--grid', 'hex_rows', '--wrap', 'xy'], harness, page));

test('a site beyond the view is named in a report, and can be turned to', async ({ harness }) => {
  const { players, rules, world } = quietFords();
  world.map = { half_width: 256, half_height: 16 };
  world.sites.push({ id: 'far', name: 'Farland', kind: 'castle', at: [240500, 500] });
  await harness.serve({ players, rules, world });
  await harness.ask({ as: 'amber', do: 'intelligence.recon', from: 'kiev', target: 'far', level: 2, troops: { archer: 1 } });
  await harness.skip(900);
  await harness.signIn();
  await harness.tab('Reports');
  await harness.panel.getByRole('button', { name: 'Farland' }).click();
  await harness.button('Show on the map').click();
  await expect(harness.region('Garrison')).toContainText('by report');
});
