// What follows the end of a game on a server.

import { expect, passiveGame, test } from './harness.js';

test('the player gets a summary, and the host starts a new game for the same links', async ({ harness, page, context }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.ask({ as: 'amber', do: 'world.march', from: 'kiev', to: 'murom', purpose: 'attack', capture: true, troops: { horseman: 40, spearman: 20 } });
  while (!(await harness.ask({ get: 'game.view' }))['city-culture'].winner) await harness.ask({ do: 'game.end_turn' });
  const { turn } = await harness.ask({ get: 'game.clock' });
  await harness.ask({ do: 'game.end_turn' });
  await expect(page.getByRole('dialog', { name: 'Defeat' })).toContainText(new RegExp(`Length ${turn - 1} turns.*Battles won 1 of 1.*Places captured 1.*The host can start one`));

  const host = await context.newPage();
  await host.goto(harness.links.host);
  await expect(host.getByRole('dialog', { name: 'The game is over' })).toContainText(/Blue wins by culture.*Amber 3 places/);
  await harness.button('New game', host).click();
  await harness.button('New game', host.getByRole('dialog', { name: 'Start a new game?' })).click();
  await expect(page.getByText('Turn 1', { exact: true })).toBeVisible();
  await harness.button('End turn').click();
  await expect(page.getByRole('alertdialog', { name: 'Blue offers peace' })).toBeVisible();
});
