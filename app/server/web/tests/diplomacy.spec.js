import { builtIn, expect, test } from './table.js';

test('an AI answers an offer, and the turn goes on', async ({ table, page }) => {
  const scenario = builtIn('golden-age');
  scenario.diplomacy.weariness = [{ player: 'blue', opponent: 'amber', points: -30 }];
  await table.play(scenario);
  await table.tab('Diplomacy');
  await table.button('Offer peace').click();
  await expect(page.getByText('Blue refuses peace with Amber')).toBeVisible();
  await expect(table.button('Offer peace again next turn')).toBeDisabled();
  expect(await table.ask({ get: 'game.clock' })).toEqual({ time_ms: 0, turn: 1, active: 'amber' });

  await table.endTurn();
  for (let lost = 0; lost < 2; lost++) await table.ask({ do: 'diplomacy.record', player: 'blue', opponent: 'amber', kind: 'city_lost' });
  await table.button('Offer peace').click();
  await expect(table.region('Blue')).toContainText(/At peace.*20 turns left/);
  expect(await table.ask({ get: 'game.clock' })).toMatchObject({ turn: 2, active: 'amber' });
  await table.endTurn();
  await expect(table.region('Blue')).toContainText('19 turns left');
});

test("an AI's offer must be answered, outlasts a reload, and hands control back", async ({ table, page }) => {
  await table.play('golden-age');
  const offer = page.getByRole('alertdialog', { name: 'Blue offers peace' });
  await table.button('End turn').click();
  await expect(offer).toBeVisible();
  for (const key of ['Escape', 'Escape', 'Escape', '4', 'Enter', 'Space']) await page.keyboard.press(key);
  await page.mouse.click(40, 160);
  await expect(offer).toBeVisible();
  await expect(page.locator('[aria-current]')).toHaveText('Map');
  await page.reload();
  await expect(offer).toBeVisible();
  // It is still Blue's turn, which the round waits for.
  expect(await table.ask({ get: 'game.clock' })).toMatchObject({ turn: 1, time_ms: 0 });

  await table.button('Refuse', offer).click();
  await expect(page.getByText('Turn 2', { exact: true })).toBeVisible();
  await table.tab('Diplomacy');
  await expect(table.region('Blue')).toContainText('At war');

  await table.button('End turn').click();
  await expect(offer).toBeVisible();
  await page.reload();
  await table.button('Accept', offer).click();
  await expect(page.getByText('Turn 3', { exact: true })).toBeVisible();
  await table.tab('Diplomacy');
  await expect(table.region('Blue')).toContainText(/At peace.*19 turns left/);
  expect(await table.ask({ get: 'game.clock' })).toMatchObject({ turn: 3, active: 'amber' });
});

test('a treaty is broken only by its own button, at a price', async ({ table, page }) => {
  await table.play('golden-age');
  await table.tab('Diplomacy');
  await table.button('Offer peace').click();
  await table.button('Break the treaty').click();
  await table.button('Keep the peace').click();
  await expect(table.region('Blue')).toContainText('At peace');
  await table.target('Rzhev');
  await table.button('Attack').click();
  await expect(page.getByText('You are not at war with them.')).toBeVisible();

  await table.tab('Diplomacy');
  await table.button('Break the treaty').click();
  await table.button('Break it').click();
  await expect(table.region('Blue')).toContainText(/At war.*Broken by Amber on turn 1/);
  await expect(table.panel).toContainText('Your reputation 60 / 100');
});

test('a double click ends one turn', async ({ table, page }) => {
  await table.play('golden-age');
  await table.ask({ as: 'amber', do: 'diplomacy.propose_peace', opponent: 'blue' });
  await table.button('End turn').dblclick({ delay: 150 });
  await expect(page.getByText('Turn 2', { exact: true })).toBeVisible();
  await table.endTurn();
  expect((await table.ask({ get: 'game.clock' })).turn).toBe(3);
});
