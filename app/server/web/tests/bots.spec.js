// The built-in games, against their bots.

import { expect, test } from './harness.js';

test('the default game has a bot of the chosen level, which beats a player that does nothing', async ({ harness, page }) => {
  await harness.play(undefined, ['--paused', '--level', 'hard']);
  expect(Object.keys(harness.links).toSorted()).toEqual(['amber', 'host']);
  await harness.tab('Diplomacy');
  await expect(harness.panel).toContainText('Bot: hard');
  while ((await harness.ask({ get: 'game.player', player: 'amber' })).standing === 'playing') await harness.skip(60);
  await expect(page.getByRole('dialog', { name: 'Defeat' })).toBeVisible();
});

test('in turns, three bots play between two turns of the player', async ({ harness }) => {
  await harness.play('four-winds');
  await harness.endTurn();
  const marches = await harness.ask({ get: 'world.marches' });
  expect(new Set(marches.map(({ owner }) => owner))).toEqual(new Set(['blue', 'green', 'violet']));
  expect(await harness.ask({ get: 'game.clock' })).toMatchObject({ turn: 2, active: 'amber' });
});
