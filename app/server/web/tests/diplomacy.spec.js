import { expect, passiveGame, test } from './harness.js';
import { plains } from './plains.js';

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

test('a treaty is broken only by its own button, at a price', async ({ harness }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await harness.button('Break the treaty').click();
  await harness.button('Keep the peace').click();
  await expect(harness.region('Blue')).toContainText('At peace');
  await harness.target('Rzhev');
  await expect(harness.button('Attack')).toBeDisabled();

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

test('a card says what the cities feel, and its journal adds up', async ({ harness }) => {
  const scenario = passiveGame('golden-age');
  scenario.diplomacy.weariness[0].points = 10;
  await harness.play(scenario);
  await harness.ask({ do: 'diplomacy.record', player: 'amber', opponent: 'blue', kind: 'unit_attacked' });
  await harness.tab('Diplomacy');
  const card = harness.region('Blue');
  await expect(card).toContainText('12 points');
  await expect(card.getByRole('list', { name: 'Journal' }).locator('b')).toHaveText(['+2', '+10']);
  await expect(card).toContainText('The war with their homeland makes citizens unhappy in Pinsk.');
  await expect(card).not.toContainText('do not feel');
});

test('a treaty binds through the turn that it names, and war then asks first', async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.rules.diplomacy = { ...scenario.rules.diplomacy, treaty_turns: 2 };
  await harness.play(scenario);
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await expect(page.getByText('War is allowed again from turn 3')).toBeVisible();
  await expect(harness.region('Blue')).toContainText('It binds through turn 2.');
  await harness.endTurn();
  await expect(harness.button('Break the treaty')).toBeVisible();
  await harness.endTurn();
  await harness.button('Declare war').click();
  await harness.button('Keep the peace').click();
  expect(await harness.ask({ as: 'amber', get: 'diplomacy.enemies' })).toEqual([]);
  await harness.button('Declare war').click();
  await harness.button('Go to war').click();
  await expect(harness.region('Blue')).toContainText('At war');
  await expect(harness.panel).toContainText('Your reputation 100 / 100');
});

test('an offer is put together, withdrawn, signed and cancelled', async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.rules.game.pacing = 'realtime';
  scenario.players[1].ai = false;
  await harness.play(scenario);
  await harness.tab('Diplomacy');
  await harness.button('Propose a treaty').click();
  const [give, get, propose] = [harness.region('You give'), harness.region('You get'), harness.button('Propose')];
  await harness.button('No promise').click();
  await expect(propose).toContainText('Add at least one clause');
  for (const [gold, fault] of [['-5', 'whole number'], ['2.9', 'whole number'], ['999', 'Needs 999 gold, and you have 200']]) {
    await give.getByLabel('Gold').fill(gold);
    await expect(propose).toContainText(fault);
  }
  await give.getByLabel('Gold').fill('50');
  for (const label of ['the map', 'shared sight', 'Rzhev']) await get.getByRole('combobox').selectOption({ label });
  await harness.button('Remove: the map').click();
  await expect(propose).toContainText('need peace too');
  await harness.button('Alliance').click();
  await page.getByLabel('Term, in turns').fill('7');
  await propose.click();

  const terms = /Both sides an alliance\s*You get shared sight, Rzhev\s*You give 50 gold\s*Term 7 turns/;
  await expect(page.getByRole('group', { name: 'Offer awaiting an answer' })).toContainText(terms);
  await harness.button('Withdraw the offer').click();
  await expect(page.getByRole('group', { name: 'Offer awaiting an answer' })).toBeHidden();
  expect(await harness.ask({ as: 'blue', get: 'diplomacy.offers' })).toEqual([]);
  await harness.skip(300);
  await harness.button('Propose a treaty').click();
  await propose.click();
  await expect(harness.button('Withdraw the offer')).toBeVisible();
  await harness.ask({ as: 'blue', do: 'diplomacy.answer', from: 'amber', accept: true });
  await expect(page.getByRole('group', { name: 'Treaty in force' })).toContainText(terms);
  await expect(harness.region('Blue')).toContainText(/Allies.*through turn 8/);
  expect(await harness.ask({ as: 'amber', get: 'intelligence.site', site: 'rzhev' })).toMatchObject({ owner: 'amber' });

  await harness.button('Cancel the treaties').click();
  await harness.button('Cancel them').click();
  await expect(harness.region('Blue')).toContainText(/At peace.*Declare war/);
  await expect(harness.panel).toContainText('Your reputation 60 / 100');
});

test('an offer of peace tells of the war that has only just been declared', async ({ harness, page }) => {
  await harness.play(plains({ modules: ['world', 'intelligence', 'diplomacy'] }));
  await harness.ask({ as: 'blue', do: 'diplomacy.declare_war', opponent: 'amber' });
  await harness.ask({ as: 'blue', do: 'diplomacy.propose_peace', opponent: 'amber' });
  await expect(page.getByRole('alertdialog')).toContainText(/Blue declares war on Amber.*Your citizens rally to this war/);
});
