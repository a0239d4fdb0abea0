// Maps of hexagons, and maps whose edges are joined.

import { Grid } from '../public/map/grid.js';
import { expect, test } from './harness.js';
import { plains } from './plains.js';

const isLit = async (harness, { x, y }) => (await harness.colourAt(x, y, 1))[1] > 120;

for (const grid of ['hex_rows', 'hex_columns']) {
  test(`${grid}: each point is lit and picked as the cell that the server has there`, async ({ harness, page }) => {
    await harness.play(plains({ map: { grid }, rules: { intelligence: { settlement_radius: 2 } } }));
    await harness.label('Kiev');
    for (const key of ['Home', ...'++++++', 'Escape']) await page.keyboard.press(key);
    const canvas = page.locator('canvas.map');
    const { width, height } = await canvas.boundingBox();
    const swapped = ([a, b]) => (grid === 'hex_rows' ? [a, b] : [b, a]);
    /** At the nearest zoom, 96 pixels lie between two neighbours. */
    const pixel = (offset) => {
      const [x, y] = swapped([offset[0] * 0.096, offset[1] * 0.096 * Math.sqrt(0.75)]);
      return { x: width / 2 + x, y: height / 2 + y };
    };
    // Kiev sees 19 cells. These points lie on either side of the zigzag of its outermost row, and of its next.
    const samples = [[[0, 2560], [0, 2], true], [[500, 2440], [0, 3], false], [[-1900, 1100], [-2, 1], true], [[-1600, 1900], [-2, 2], false], [[1400, -2100], [1, -2], true]];
    for (const [offset, cell, lit] of samples) {
      const at = swapped(offset).map((part) => part + 500);
      expect((await harness.ask({ as: 'amber', get: 'intelligence.visibility', at })) === 'observed').toBe(lit);
      await expect.poll(() => isLit(harness, pixel(offset)), String(offset)).toBe(lit);
      await canvas.click({ position: pixel(offset) });
      await expect(harness.panel).toContainText(`Cell ${swapped(cell).join(', ')}`);
    }

    const across = grid === 'hex_rows' ? 'ArrowDown' : 'ArrowRight';
    for (const key of ['Home', across, across, across]) await page.keyboard.press(key);
    await harness.drawn();
    await page.keyboard.press('Enter');
    await harness.button('Scout').click();
    await expect(harness.region('On the march')).toContainText('Scouting');
    expect((await harness.ask({ get: 'world.marches' }))[0].to).toEqual(swapped([1000, 3500]));
  });
}

test('a border follows the sides of the hexagons', async ({ harness, page }) => {
  await harness.play(plains({ map: { grid: 'hex_rows' }, modules: ['world', 'intelligence', 'city-culture'] }));
  await harness.label('Kiev');
  for (const key of ['Home', ...'++++++']) await page.keyboard.press(key);
  const { width, height } = await page.locator('canvas.map').boundingBox();
  const isGold = async (x, y) => (await harness.colourAt(width / 2 + x, height / 2 + y, 1))[0] > 220;
  // The point of the north-eastern cell, the notch beside it, and where a square's side would be.
  await expect.poll(() => isGold(48, -133)).toBe(true);
  expect([await isGold(0, -105), await isGold(0, -133)]).toEqual([true, false]);
});

for (const [size, half_width] of [['small', 16], ['large', 400]]) {
  test(`a ${size} round world scrolls across its seam, and an army takes the short way`, async ({ harness, page }) => {
    const edge = half_width * 1000;
    const scenario = plains({ map: { half_width, grid: 'hex_rows', wrap: 'xy' }, sites: [{ id: 'den', name: 'Den', kind: 'camp', at: [-edge + 2500, 500] }] });
    scenario.world.sites[0].at = [edge - 1500, 500];
    const areas = [];
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => areas.push(JSON.parse(payload).watch?.area)));
    await harness.play(scenario);
    const [den, kiev] = [await harness.label('Den'), await harness.label('Kiev')];
    const cell = (den.x - kiev.x) / 4;
    expect(cell).toBeGreaterThan(20);
    expect(await isLit(harness, { x: kiev.x + 3 * cell, y: kiev.y - 2 * cell })).toBe(true);
    const { min, max } = areas.findLast(Boolean);
    expect(max[0] - min[0]).toBeLessThan(Math.min(2 * half_width, 256));

    await page.locator('canvas.map').click({ position: { x: kiev.x + 6 * cell, y: kiev.y - cell } });
    await expect(harness.panel).toContainText(`Cell ${4 - half_width}, 0`);
    await harness.button('Scout').click();
    await expect(harness.region('On the march')).toContainText('Scouting');
    await harness.skip(12);
    await expect(harness.region('On the march')).toContainText('0:48');
    await harness.label('3');
    await page.evaluate(() => {
      window.trail = [];
      const note = () => (window.trail.push(window.labels.find(({ text }) => text === '3')?.x), requestAnimationFrame(note));
      note();
    });
    await harness.skip(13);
    await expect.poll(async () => ((await harness.label('3')).x - kiev.x) / cell).toBeGreaterThan(2.4);
    for (const x of await page.evaluate(() => window.trail)) expect(x).toBeGreaterThan(kiev.x);

    // Once round from north to south.
    for (let step = 0; step < 24; step++) await page.keyboard.press('ArrowDown');
    await harness.drawn();
    await page.keyboard.press('Enter');
    await expect(harness.panel.getByRole('heading', { level: 2 })).toHaveText('Kiev');
  });
}

test('of two ways as long, a leg goes east or south', () => {
  const grid = new Grid({ half_width: 8, half_height: 4, wrap: 'xy' });
  expect(grid.nearest([-7500, -3500], [500, 500])).toEqual([8500, 4500]);
  expect(grid.distance([7500, 500], [-7500, 500])).toBe(1000);
});

test('a forest that is cleared leaves the map', async ({ harness, page }) => {
  const terrain = Array.from({ length: 24 }, () => 'f'.repeat(32));
  await harness.play(plains({ map: { terrain } }));
  const { x, y } = await harness.label('Kiev');
  const red = async () => (await harness.colourAt(x + 60, y - 60, 12))[0];
  await expect.poll(red).toBeLessThan(110);
  await harness.ask({ do: 'world.set_terrain', area: { min: [-8, -8], max: [8, 8] }, terrain: 'plains' });
  await expect.poll(red).toBeGreaterThan(135);
  await page.locator('canvas.map').click({ position: { x: x + 60, y: y - 60 } });
  await expect(harness.panel.getByRole('heading', { level: 2 })).toHaveText('Plains');
});
