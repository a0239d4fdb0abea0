import { expect, passiveGame, test } from './harness.js';

test('an AI answers an offer, and the turn goes on', async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.diplomacy.weariness = [{ player: 'blue', opponent: 'amber', points: -30 }];
  await harness.play(scenario);
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await expect(page.getByText('Blue refuses peace with Amber')).toBeVisible();
  await expect(harness.button('Offer peace')).toContainText('Once a turn');
  expect(await harness.ask({ get: 'game.clock' })).toEqual({ time_ms: 0, turn: 1, active: 'amber' });

  await harness.endTurn();
  for (let lost = 0; lost < 2; lost++) await harness.ask({ do: 'diplomacy.record', player: 'blue', opponent: 'amber', kind: 'city_lost' });
  await harness.button('Offer peace').click();
  await expect(harness.region('Blue')).toContainText(/At peace.*20 turns left/);
  expect(await harness.ask({ get: 'game.clock' })).toMatchObject({ turn: 2, active: 'amber' });
  await harness.endTurn();
  await expect(harness.region('Blue')).toContainText('19 turns left');
});

test("an AI's offer must be answered, outlasts a reload, and hands control back", async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.rules.diplomacy = { ...scenario.rules.diplomacy, ai: { wait_after_refusal_turns: 1 } };
  await harness.play(scenario);
  const offer = page.getByRole('alertdialog', { name: 'Blue offers peace' });
  await harness.button('End turn').click();
  await expect(offer).toBeVisible();
  for (const key of ['Escape', 'Escape', 'Escape', '4', 'Enter', 'Space']) await page.keyboard.press(key);
  await page.mouse.click(40, 160);
  await expect(offer).toBeVisible();
  await expect(page.locator('[aria-current]')).toHaveText('Map');
  await page.reload();
  await expect(offer).toBeVisible();
  // It is still Blue's turn, which the round waits for.
  expect(await harness.ask({ get: 'game.clock' })).toMatchObject({ turn: 1, time_ms: 0 });

  await harness.button('Refuse', offer).click();
  await expect(page.getByText('Turn 2', { exact: true })).toBeVisible();
  await harness.tab('Diplomacy');
  await expect(harness.region('Blue')).toContainText('At war');

  await harness.button('End turn').click();
  await expect(offer).toBeVisible();
  await page.reload();
  await harness.button('Accept', offer).click();
  await expect(page.getByText('Turn 3', { exact: true })).toBeVisible();
  await harness.tab('Diplomacy');
  await expect(harness.region('Blue')).toContainText(/At peace.*19 turns left/);
  expect(await harness.ask({ get: 'game.clock' })).toMatchObject({ turn: 3, active: 'amber' });
});

test('a treaty is broken only by its own button, at a price', async ({ harness, page }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await harness.button('Break the treaty').click();
  await harness.button('Keep the peace').click();
  await expect(harness.region('Blue')).toContainText('At peace');
  await harness.target('Rzhev');
  await harness.button('Attack').click();
  await expect(page.getByText('You are not at war with them.')).toBeVisible();

  await harness.tab('Diplomacy');
  await harness.button('Break the treaty').click();
  await harness.button('Break it').click();
  await expect(harness.region('Blue')).toContainText(/At war.*Broken by Amber on turn 1/);
  await expect(harness.panel).toContainText('Your reputation 60 / 100');
});

test('a double click ends one turn', async ({ harness, page }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.ask({ as: 'amber', do: 'diplomacy.propose_peace', opponent: 'blue' });
  await harness.button('End turn').dblclick({ delay: 150 });
  await expect(page.getByText('Turn 2', { exact: true })).toBeVisible();
  await harness.endTurn();
  expect((await harness.ask({ get: 'game.clock' })).turn).toBe(3);
});

test('a treaty is shown clause by clause before it is signed', async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.rules.game = { ...scenario.rules.game, pacing: 'realtime' };
  await harness.play(scenario);
  await harness.ask({ do: 'city-culture.adjust_treasury', player: 'amber', gold: 40 });
  await harness.ask({ as: 'blue', do: 'diplomacy.propose', to: 'amber', turns: 3, give: [{ kind: 'peace' }], take: [{ kind: 'gold', amount: 40 }, { kind: 'map' }] });
  const offer = page.getByRole('alertdialog', { name: 'Blue offers a treaty' });
  await expect(offer).toContainText(/Both sides\s*peace\s*You get\s*nothing\s*You give\s*40 gold, the map\s*Term\s*3 turns/);
  await harness.button('Accept').click();
  await expect(offer).toBeHidden();
  expect(await harness.ask({ as: 'amber', get: 'diplomacy.treaties' })).toMatchObject([{ from: 'blue', terms: { turns: 3 } }]);
});
