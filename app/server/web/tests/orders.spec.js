// An order is what the player meant, and one that cannot be given says why.

import { PHONE, expect, quietFords, test } from './harness.js';
import { plains } from './plains.js';

const POST = { id: 'post', name: 'Post', kind: 'tower', at: [500, 5500], owner: 'amber', garrison: { archer: 8 }, hero: true };
const RZHEV = { id: 'rzhev', name: 'Rzhev', kind: 'settlement', at: [3500, 500], garrison: { spearman: 5 } };

test('nothing of one order carries over to the next target', async ({ harness, page }) => {
  await harness.play(plains({ sites: [POST, RZHEV] }));
  const [from, hero, capture] = [page.getByRole('combobox', { name: 'From' }), page.getByLabel('With the hero'), page.getByLabel('Capture it')];
  await harness.target('Rzhev');
  await page.getByRole('spinbutton', { name: 'Spearmen' }).fill('7');
  await hero.uncheck();
  await capture.uncheck();
  await from.selectOption('post');
  await harness.target('Tver');
  await expect(from).toHaveValue('kiev');
  await expect(hero).toBeChecked();
  await expect(capture).toBeChecked();
  await expect(page.getByRole('spinbutton', { name: 'Spearmen' })).toHaveValue('40');

  await harness.ask({ do: 'world.adjust', site: 'post', troops: { archer: 100 } });
  await expect(from).toContainText('Post · 108');
  await expect(from, 'a garrison that grows does not take over the order').toHaveValue('kiev');
});

test('a troop box sends what it shows or nothing, and the total is shown', async ({ harness, page }) => {
  await harness.play(plains());
  await harness.target('Tver');
  await expect(harness.region('Orders')).toContainText('In all: 60 soldiers and the hero. Kiev is left empty.');
  const spearmen = page.getByRole('spinbutton', { name: 'Spearmen' });
  for (const typed of ['999', '-5', '2.9', '1e1', '']) {
    await spearmen.fill(typed);
    await expect(harness.button('Attack')).toBeDisabled();
    await expect(harness.button('Attack')).toContainText('Spearmen: enter a whole number from 0 to 40');
    await expect(spearmen).toHaveAttribute('aria-invalid', 'true');
  }
  await harness.button('None').click();
  await expect(harness.button('Attack')).toContainText('Choose at least one soldier');
  await harness.button('Half').click();
  await spearmen.fill('12');
  await expect(harness.region('Orders')).toContainText('In all: 22 soldiers and the hero. Kiev keeps 38.');
  await harness.button('Attack').click();
  await expect(harness.region('On the march')).toContainText('Attack: Tver');
  expect((await harness.ask({ get: 'world.marches' }))[0]).toMatchObject({ troops: { spearman: 12, horseman: 10 }, hero: true });
});

test('an order that cannot be given says why: peace, water, the last cells, and the turn of another', async ({ harness, page }) => {
  const terrain = Array.from({ length: 24 }, (_, row) => (row === 9 ? '~' : '.').repeat(32));
  const rules = { game: { pacing: 'turns', turn_ms: 10_000 }, world: { attack_commit_cells: 3 } };
  await harness.play(plains({ map: { terrain }, sites: [RZHEV], rules, modules: ['world', 'intelligence', 'diplomacy'] }));
  const isBlocked = async (name, reason) => {
    await expect(harness.button(name)).toBeDisabled();
    await expect(harness.button(name).getByText(reason)).toBeVisible();
  };
  await harness.target('Tver');
  await isBlocked('Attack', 'Declare war on Blue first');
  await expect(harness.button('Recon II')).toBeEnabled();
  for (const key of ['Home', 'ArrowUp', 'ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
  await harness.drawn();
  await page.keyboard.press('Enter');
  await isBlocked('Scout', 'Armies cannot enter water');

  await harness.target('Rzhev');
  await harness.button('Half').click();
  await harness.button('Attack').click();
  await expect(harness.region('On the march')).toContainText('3 turns');
  await isBlocked('Recall', 'Too near its target');
  await harness.button('End turn').click();
  await harness.target('Rzhev');
  await isBlocked('Attack', 'Wait for your turn: Blue is playing');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  for (const [name, taps] of [['a tap', 1], ['a double tap', 2]]) {
    test(`${name} on a town just above the tabs opens it, and gives no order`, async ({ harness, page, context }) => {
      await harness.play(plains({ sites: [RZHEV] }));
      await harness.target('Rzhev');
      const button = await harness.button('Attack').boundingBox();
      const finger = [button.x + button.width / 2, button.y + button.height / 2];
      await harness.button('Close').tap();
      await harness.drawn();
      const map = await page.locator('canvas.map').boundingBox();
      // With the mouse, since a tap that stops a finger's fling has no click.
      await page.mouse.move(map.x + map.width / 2, map.y + map.height / 2);
      await page.mouse.down();
      await page.mouse.move(...finger);
      await page.mouse.up();
      await harness.drawn();

      // The second tap lands a little aside, and at once however busy the machine is.
      const animations = await context.newCDPSession(page);
      await animations.send('Animation.setPlaybackRate', { playbackRate: taps === 1 ? 1 : 0 });
      for (let tap = 0; tap < taps; tap++) await harness.touch([[finger[0] + 30 * tap, finger[1]]]);
      await animations.send('Animation.setPlaybackRate', { playbackRate: 1 });
      await expect(harness.panel.getByRole('heading', { level: 2 })).toHaveText('Rzhev');
      await harness.label('Rzhev');
      // An order that a tap had given would be ahead of this one.
      await harness.button('Recon II').tap();
      await expect(harness.region('On the march')).toContainText('Recon');
      expect((await harness.ask({ get: 'world.marches' })).map(({ purpose }) => purpose)).toEqual(['recon']);
    });
  }
});

test('recon takes a few scouts, or all the chosen soldiers if the player asks', async ({ harness }) => {
  await harness.play(quietFords());
  await harness.target('Rzhev');
  await harness.button('Half').click();
  await harness.panel.getByRole('button', { name: 'Watch with all' }).click();
  const [, all] = (await harness.panel.textContent()).match(/(\d+) soldiers go to watch, and no hero/);
  await harness.button('Recon II').click();
  await expect(harness.region('On the march')).toContainText(`Recon: Rzhev${all} soldiers`);
  await harness.target('Tver');
  await harness.button('Recon II').click();
  await expect(harness.region('On the march')).toContainText('Recon: Tver3 soldiers');
});
