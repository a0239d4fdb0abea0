import { expect, quietFords, test } from './harness.js';

const column = { as: 'blue', do: 'world.march', from: 'tver', to: [500, 2500], purpose: 'scout', troops: { spearman: 36, archer: 14 } };

/** Of the map's centre, once it has been turned to a row of the panel. */
async function colourOf(harness, name) {
  await harness.panel.getByRole('button', { name }).click();
  await harness.page.keyboard.press('Escape');
  const { width, height } = await harness.page.locator('canvas.map').boundingBox();
  return () => harness.colourAt(width / 2, height / 2);
}

test('an army is spotted, identified and lost', async ({ harness }) => {
  const scenario = quietFords();
  scenario.rules.intelligence.identify_percent = 100;
  await harness.play(scenario);
  await harness.ask(column);
  await harness.tab('Armies');
  await expect(harness.region('Contacts')).toContainText('No foreign army');

  await harness.skip(48);
  const [{ min, max }] = await harness.ask({ as: 'amber', get: 'intelligence.contacts' });
  expect(min <= 50 && 50 <= max && min < max).toBe(true);
  await expect.poll(() => harness.texts()).toContain(`~${min}-${max} soldiers · Blue`);
  const seen = await colourOf(harness, 'Army of Blue');
  await expect.poll(async () => (await seen()).map(Math.round)).toEqual([0xee, 0x4b, 0x45]);

  await harness.skip(55);
  await expect.poll(() => harness.texts()).toContainEqual(expect.stringMatching(/^contact [1-5]0 s ago$/));
  await harness.skip(145);
  await expect.poll(() => harness.texts()).toContain('contact 3 min ago');
  await harness.tab('Armies');
  const lost = await colourOf(harness, 'contact 3 min ago');
  await expect.poll(async () => Math.min(...(await lost()))).toBeGreaterThan(130);
  await harness.tab('Log');
  await expect(harness.panel).toContainText(/slips out of sight.*identified: Blue.*An army is spotted/);
});

test('the labels of crowded contacts stay apart, and beside their markers', async ({ harness, page }) => {
  await harness.play(quietFords());
  const [{ at: [x, y] }] = await harness.ask({ as: 'amber', get: 'world.sites' });
  const cells = [[2, 0], [2, 0], [2, 0], [3, 0], [4, 1], [3, -1], [2, -1], [1, 0]];
  for (const [dx, dy] of cells) await harness.ask({ ...column, to: [x + dx * 1000, y + dy * 1000], troops: { spearman: 2 }, hold_ms: 900_000 });
  await harness.skip(200);
  await page.keyboard.press('Home');
  await harness.label('6');
  await harness.drawn();
  const { width, height } = await page.locator('canvas.map').boundingBox();
  const [labels, zoom] = [await harness.labels(), 24];
  for (const [index, a] of labels.entries()) {
    for (const b of labels.slice(index + 1)) expect(Math.abs(a.x - b.x) >= (a.width + b.width) / 2 + 11 || Math.abs(a.y - b.y) >= 18, `${a.text} | ${b.text}`).toBe(true);
  }
  const ofContacts = labels.filter(({ text }) => /^[~\d]/.test(text));
  expect(ofContacts.length).toBeGreaterThan(2);
  for (const label of ofContacts) {
    const gap = ([dx, dy]) => Math.max(Math.abs(width / 2 + dx * zoom - label.x) - label.width / 2 - 6, Math.abs(height / 2 + dy * zoom - label.y) - 9);
    expect(Math.min(...cells.map(gap)), label.text).toBeLessThan(14);
  }
  await page.locator('canvas.map').click({ position: { x: width / 2 + 2 * zoom, y: height / 2 } });
  await expect(harness.region('Armies here').getByRole('listitem')).toHaveCount(2);
});

test('land is dark, then clear, then dimmed, and scouts at their target are watching', async ({ harness, page }) => {
  await harness.play(quietFords());
  await expect.poll(() => harness.texts()).toContain('Murom');
  const { x, y } = (await harness.labels()).find(({ text }) => text === 'Murom');
  const spot = { x: x - 34, y: y - 40 };
  const green = async () => (await harness.colourAt(spot.x, spot.y))[1];
  expect(await green()).toBeLessThan(45);

  await page.locator('canvas.map').click({ position: spot });
  await expect(harness.panel).toContainText('Unexplored land');
  await harness.button('Scout').click();
  await expect(harness.region('On the march')).toContainText('3 soldiers · on the way');
  await harness.skip(100);
  await expect.poll(() => harness.texts()).toContain('3 · watching');
  await harness.button('Recall').click();
  await expect(harness.region('On the march')).toContainText('returning');
  // Far enough that their label is off the spot, and near enough that they still see it.
  await harness.skip(4);
  await expect.poll(green).toBeGreaterThan(130);
  await harness.skip(100);
  await expect.poll(green).toBeLessThan(110);
  expect(await green()).toBeGreaterThan(65);
});

test('recon opens a report, and then there is a forecast by it', async ({ harness, page }) => {
  await harness.play(quietFords());
  await harness.target('Rzhev');
  await expect(harness.region('Garrison')).toContainText('unknown: out of sight');
  await expect(harness.panel).toContainText('No forecast');
  await harness.button('Recon III').click();
  await expect(harness.region('On the march')).toContainText('Recon: Rzhev');
  await harness.skip(60);
  await harness.target('Rzhev');
  await expect(harness.region('Garrison')).toContainText(/in sight~\d+-\d+ soldiers/);

  await harness.skip(30);
  const report = page.getByRole('dialog', { name: 'Report on Rzhev' });
  await expect(report).toContainText(/34 soldiers.*Archers 10.*Spearmen 24.*Defence bonus \+0%.*gold ~\d+-\d+/);
  await harness.button('Close', report).click();
  await harness.skip(300);
  await expect(harness.region('Garrison')).toContainText('by report, 5 min ago');
  for (const [type, count] of [['Archers', 0], ['Spearmen', 0], ['Workers', 0], ['Horsemen', 16]]) {
    await page.getByRole('spinbutton', { name: type }).fill(String(count));
  }
  await harness.ask({ do: 'world.adjust', site: 'kiev', troops: { horseman: 1 } });
  await expect(page.getByRole('spinbutton', { name: 'Horsemen' })).toHaveAttribute('max', '71');
  await expect(page.getByRole('spinbutton', { name: 'Horsemen' })).toHaveValue('16');
  // 16 * 20 * 1.2 = 384 against 24 * 12 + 10 * 10 = 388.
  await expect(page.getByRole('group', { name: 'Forecast' })).toContainText(/49%.*Forecast by report, 5 min ago/);
});

test('a resource point is scouted and gathered, not reconnoitred', async ({ harness }) => {
  await harness.play(quietFords());
  await harness.target('Old Mine');
  await expect(harness.button('Scout')).toBeVisible();
  await expect(harness.button('Recon II')).toHaveCount(0);
  await harness.button('Gather').click();
  await expect(harness.region('On the march')).toContainText('Gathering: Old Mine');
  await harness.skip(120);
  await harness.tab('Log');
  await expect(harness.panel).toContainText('Gathered at Old Mine: iron 400');
});

test('an own march moves between two views', async ({ harness, page }) => {
  await harness.play(quietFords(), []);
  await harness.ask({ as: 'amber', do: 'world.march', from: 'kiev', to: [18500, 2500], purpose: 'scout', troops: { archer: 17 } });
  await expect.poll(() => harness.texts()).toContain('17');
  const places = await page.evaluate(async () => {
    const seen = [];
    while (seen.length < 30) {
      await new Promise(requestAnimationFrame);
      seen.push(window.labels.find(({ text }) => text === '17')?.x);
    }
    return new Set(seen).size;
  });
  expect(places).toBeGreaterThan(20);
});

test('the keyboard alone pans, picks a site and gives an order', async ({ harness, page }) => {
  await harness.play(quietFords());
  await page.locator('canvas.map').focus();
  await page.keyboard.press('Home');
  for (const key of ['Shift+ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowDown', '+']) await page.keyboard.press(key);
  await harness.drawn();
  await page.keyboard.press('Enter');
  await expect(harness.panel.getByRole('heading', { level: 2 })).toHaveText('Ford Tower');
  for (let presses = 0; presses < 30 && (await page.locator(':focus').textContent()) !== 'Reinforce'; presses++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(harness.region('On the march')).toContainText('Reinforcement: Ford Tower');
  await page.keyboard.press('4');
  await expect(harness.region('Culture')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test('fingers pan, pinch and pick', async ({ harness, page }) => {
    await harness.play(quietFords());
    const label = async (start) => (await harness.labels()).find(({ text }) => text.startsWith(start));
    const gap = async () => (await label('Kiev'))?.y - (await label('Lyubech'))?.y;
    await expect.poll(gap).toBeGreaterThan(0);
    const [before, { x }] = [await gap(), await label('Kiev')];
    await harness.touch([[200, 560]], [[240, 560]]);
    await expect.poll(async () => Math.round((await label('Kiev')).x - x)).toBe(40);
    await harness.touch([[150, 380], [250, 380]], [[125, 380], [275, 380]]);
    await expect.poll(async () => Math.round(((await gap()) / before) * 10)).toBe(15);

    const kiev = await label('Kiev');
    await page.locator('canvas.map').tap({ position: { x: kiev.x, y: kiev.y - 28 } });
    await harness.button('Manage the city').tap();
    await expect(harness.region('Culture')).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
