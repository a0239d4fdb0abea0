// Games in the browser alone.

import { execFileSync } from 'node:child_process';
import { PHONE, WARFOG, expect } from './harness.js';
import { test } from './site.js';

const saved = (page, name) => page.evaluate((name) => JSON.parse(localStorage.getItem(`warfog.solo.${name}`)), name);

// The page draws its seed from these, and a test must not depend on luck.
test.beforeEach(({ context }) => context.addInitScript(() => (crypto.getRandomValues = (numbers) => numbers.fill(7))));

async function start(harness, site, game) {
  await harness.page.goto(site);
  await harness.button('New game', harness.region(game)).click();
  await expect(harness.page.getByRole('navigation')).toBeVisible();
}

test('a game in real time runs, pauses, and is where it was after a reload', async ({ harness, page, site }) => {
  await page.goto(site);
  await harness.button('hard').click();
  await harness.button('New game', harness.region('Two fords')).click();
  await harness.target('Old Mine');
  await harness.button('Gather').click();
  await page.getByLabel('Speed').selectOption('5');
  await expect(harness.region('On the march')).toContainText('gathering');
  await harness.button('Pause').click();
  await expect(page.getByText('Paused')).toBeVisible();

  await page.reload();
  const before = JSON.parse((await saved(page, 'two-fords')).save);
  expect(JSON.stringify(before)).toContain('"bot":"hard"');
  await page.getByRole('button', { name: /Continue: turn \d+, hard/ }).click();
  await expect(page.getByText('Paused')).toBeVisible();
  await harness.tab('Log');
  await expect(harness.panel).toContainText('Old Mine');
  await harness.button('Menu').click();
  expect(JSON.parse((await saved(page, 'two-fords')).save)).toEqual(before);

  await harness.button('New game', harness.region('Two fords')).click();
  await harness.button('Replace the saved game').click();
  await harness.tab('Armies');
  await expect(harness.panel).toContainText('Nobody is out');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a lost game has a summary, a replay that the program accepts, and a new game', async ({ harness, page, site }) => {
    await start(harness, site, 'Golden age');
    const [defeat, dialog] = [page.getByRole('dialog', { name: 'Defeat' }), page.locator('.dialog')];
    for (let turn = 1; !(await defeat.isVisible()); turn++) {
      if (turn === 3) {
        await page.reload();
        await page.getByRole('button', { name: 'Continue: turn 3' }).tap();
        await expect(page.getByRole('navigation')).toBeVisible();
      }
      await expect(async () => {
        if (await defeat.isVisible()) return;
        await ((await dialog.isVisible()) ? dialog.getByRole('button').first() : harness.button('End turn')).tap({ timeout: 2000 });
        await expect(page.getByText(`Turn ${turn}`, { exact: true })).toBeHidden({ timeout: 2000 });
      }).toPass();
    }
    await expect(defeat).toContainText(/Length \d+ turns.*Battles won/);
    await harness.button('Look around').tap();
    await harness.button('Summary').tap();
    await harness.button('Replay').tap();

    await expect(harness.region('As Amber sees it')).toBeVisible();
    await page.getByRole('slider', { name: 'Time' }).fill('4');
    await expect(page.locator('output')).toHaveText('Turn 5');
    const [download] = await Promise.all([page.waitForEvent('download'), harness.button('Save').tap()]);
    expect(execFileSync(WARFOG, ['replay', await download.path()], { encoding: 'utf8' })).toContain('replayed to the same hash');
    await harness.button('Close').tap();
    await expect(harness.button('New game', harness.region('Golden age'))).toBeVisible();
  });
});

test('a game that is opened in a second tab is closed in the first', async ({ harness, page, context, site }) => {
  await start(harness, site, 'Four winds');
  const second = await context.newPage();
  await second.goto(site);
  await second.getByRole('button', { name: 'Continue: turn 1' }).click();
  await harness.button('End turn', second).click();
  await expect(second.getByText('Turn 2', { exact: true })).toBeVisible();
  await harness.button('Menu', second).click();
  await expect(page.getByText('That game has been opened in another tab.')).toBeVisible();
  expect((await saved(page, 'four-winds')).turn).toBe(2);
});

test('a damaged save, a lost download and a full storage are each named', async ({ harness, page, site }) => {
  await page.route('**/*.wasm', (route) => route.abort(), { times: 1 });
  await page.goto(site);
  await harness.button('New game', harness.region('Golden age')).click();
  await expect(page.getByText('It cannot be opened')).toBeVisible();

  await page.evaluate(() => localStorage.setItem('warfog.solo.four-winds', '{"save": "{", "turn": 7, "level": "easy"}'));
  await harness.button('easy').click();
  await page.getByRole('button', { name: 'Continue: turn 7' }).click();
  await expect(page.getByText(/It cannot be opened: .*save/)).toBeVisible();

  await page.evaluate(() => (Storage.prototype.setItem = () => { throw new Error('full'); }));
  await harness.button('New game', harness.region('Golden age')).click();
  await expect(page.getByText('This browser cannot save the game')).toBeVisible();
});
