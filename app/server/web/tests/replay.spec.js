// `warfog view`, on a recording of a bot and of three armies that Red sees or does not.

import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { WARFOG, expect, test as base } from './harness.js';

const march = (from, to, troops) => ({ as: 'blue', do: 'world.march', from, to, purpose: 'scout', troops, hold_ms: 200_000 });
const SCENARIO = {
  players: [{ id: 'red', name: 'Red' }, { id: 'blue', name: 'Blue' }, { id: 'green', name: '<b>Green</b>', bot: 'normal' }],
  rules: { world: { patrols_enabled: false, march_ms_per_cell: 10_000, troops: { spy: { attack: 1, defence: 1, stealth: 2 } } } },
  world: {
    map: { half_width: 12, half_height: 8 },
    sites: [
      { id: 'kiev', name: 'Kiev', kind: 'settlement', at: [-3500, 500], owner: 'red', garrison: { spearman: 900 } },
      { id: 'tver', name: 'Tver', kind: 'settlement', at: [5500, 500], owner: 'blue', garrison: { spearman: 900, spy: 7 } },
      { id: 'far', name: 'Far', kind: 'settlement', at: [11_500, -7500], owner: 'green', garrison: { horseman: 3 } },
    ],
  },
  script: [
    march('tver', [-500, 500], { spearman: 50 }),
    march('tver', [-1500, 2500], { spy: 7 }),
    march('tver', [4500, 4500], { spearman: 20 }),
    { as: 'host', do: 'game.advance', by_ms: 300_000 },
    { as: 'host', do: 'game.advance', by_ms: 100_000 },
  ],
};

const test = base.extend({
  tamper: [null, { option: true }],
  link: async ({ harness, tamper }, use) => {
    writeFileSync(join(harness.folder, 'a.json'), JSON.stringify(SCENARIO));
    execFileSync(WARFOG, ['run', 'a.json', '--record', 'game.log'], { cwd: harness.folder });
    const log = join(harness.folder, 'game.log');
    if (tamper) writeFileSync(log, readFileSync(log, 'utf8').replace(tamper.old, tamper.new));
    harness.server = spawn(WARFOG, ['view', 'game.log'], { cwd: harness.folder });
    for await (const line of createInterface(harness.server.stdout)) if (line.includes('#token=')) return use(line.trim());
  },
});

test('a replay says why each army is seen or not, at any moment and through any eyes', async ({ harness, page, link }) => {
  await page.goto(link);
  const [slider, pick] = [page.getByRole('slider', { name: 'Time' }), async (name) => {
    if (await harness.button('All armies').isVisible()) await harness.button('All armies').click();
    await harness.panel.getByRole('button', { name }).first().click();
  }];
  await slider.fill('120000');
  await expect(page.locator('output')).toHaveText('Turn 1 · 2:00');
  await pick('Blue · 7 soldiers');
  await expect(harness.panel).toContainText('Red does not see it. Its cell is in sight of Kiev, which detects stealth up to 0. The army has 2.');
  await pick('Blue · 20 soldiers');
  await expect(harness.panel).toContainText('Red does not see it. It is 8.9 cells from Kiev, which sees only 5.');
  await page.getByLabel('Whose eyes').selectOption('blue');
  await expect(harness.panel).toContainText("Blue sees it. It is its own or an ally's.");
  await page.getByLabel('Whose eyes').selectOption('red');

  // The contact on Red's map leads to the army behind it.
  await harness.button('Player').click();
  await expect(harness.region('The truth')).toBeHidden();
  const { x, y } = await harness.label('~');
  await page.locator('canvas').click({ position: { x, y } });
  await expect(harness.panel).toContainText(/Blue 50 soldiers.*Red sees it. It is 3 cells from Kiev, which sees 5.*No bot ordered/);
  await slider.fill('10000');
  await expect(harness.panel).toContainText('Red does not see it.');

  await pick('<b>Green</b>');
  await expect(harness.panel.locator('[lang=en]')).toContainText('nothing is known of the garrison of tver');
  await harness.button('Play').click();
  await expect(page.locator('output')).toContainText('0:11');
});

test("an army's facts show from their top, however far the list was scrolled", async ({ harness, page, link }) => {
  await page.setViewportSize({ width: 390, height: 500 });
  await page.goto(link);
  await page.getByRole('slider', { name: 'Time' }).fill('120000');
  await harness.panel.getByRole('button', { name: 'Blue · 20 soldiers' }).click();
  await expect(harness.panel).toContainText('Red does not see it.');
  await expect(harness.button('All armies')).toBeInViewport({ ratio: 1 });
});

test('a replay opens only with its link, and takes no command', async ({ page, link }) => {
  const [url, token] = link.split('#token=');
  await page.goto(url);
  await expect(page.getByText('Open the whole link')).toBeVisible();
  const reply = await page.request.post(`${url}query`, { headers: { Authorization: `Bearer ${token}` }, data: { as: 'host', do: 'game.advance', by_ms: 1 } });
  expect((await reply.json()).error.message).toBe('do: a replay takes no commands');
});

test.describe(() => {
  test.use({ tamper: { old: '"by_ms":100000', new: '"by_ms":110000' } });

  test('a recording that plays otherwise opens, and warns from where it does', async ({ harness, page, link }) => {
    await page.goto(link);
    const slider = page.getByRole('slider', { name: 'Time' });
    await slider.fill('410000');
    await expect(harness.panel).toContainText('By now the replay may differ');
    await slider.fill('299000');
    await expect(harness.panel).not.toContainText('may differ');
    expect(String(harness.server.stderr.read())).toContain('warning: game.log: line 6: this build plays it otherwise');
  });
});
