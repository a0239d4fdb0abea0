import { expect, passiveGame, test } from './harness.js';

const faces = (harness, mood) => harness.panel.locator('.faces').first().getByRole('img', { name: mood, exact: true });

test('a mood explains itself, and luxury calms it', async ({ harness }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.tab('City');
  await expect(harness.region('Culture')).toContainText(/20\+3 a turn.*The border grows at 100: in 19 turns. That counts on buildings giving more/);
  await expect(harness.panel).toContainText('Unrest: the unhappy outnumber the happy');
  await expect(harness.region('Causes')).toContainText(/Buildings Temple \+1 \+1.*Luxury spending \+2/);
  await expect(harness.region('War').getByRole('listitem')).toHaveText(['War weariness Blue −2 −2', 'War enthusiasm 0', 'War with the homeland 0']);
  const steps = harness.region('Why they feel this way');
  await expect(steps).toContainText('Born: 2 content, 3 unhappy.');
  await expect(steps.getByRole('listitem')).toHaveText([/War weariness cancels 2 of Luxury spending/, '1 unhappy becomes contentBuildings']);
  await expect(faces(harness, 'unhappy')).toHaveCount(2);

  await harness.panel.getByRole('button', { name: 'which calms every city' }).click();
  await expect(steps).toContainText('become happyLuxury spending');
  await expect(harness.panel).not.toContainText('Unrest');
});

test('specialists, building, hurrying, the draft and a change of government', async ({ harness, page }) => {
  await harness.play(passiveGame('two-fords'));
  await harness.tab('City');
  await harness.button('More', page.getByRole('group', { name: 'Entertainers' })).click();
  await expect(faces(harness, 'entertainer')).toHaveCount(1);
  await page.getByLabel('Choose what to build').selectOption('library');
  await expect(harness.button('Hurry for 320 gold')).toContainText(/Needs 320 gold, and you have \d+/);
  await harness.skip(60);
  await harness.button('Hurry for 80 gold').click();
  await expect(harness.region('Building').locator('.tag')).toContainText(['Library']);
  await harness.button('Draft 12 soldiers').click();
  const question = page.getByRole('dialog', { name: 'Give up 1 citizen?' });
  await expect(question).toContainText(/Kiev keeps \d of its \d citizens/);
  expect(await harness.ask({ as: 'amber', get: 'game.events', kind: 'city-culture.citizen_drafted' })).toEqual([]);
  await harness.button('Draft 12 soldiers', question).click();
  await expect(harness.region('Causes')).toContainText('The draft −1');
  await page.getByRole('combobox', { name: 'Government' }).selectOption('monarchy');
  await harness.button('Change').click();
  await harness.button('Begin the anarchy').click();
  await expect(harness.region('Government')).toContainText('Anarchy for 4 more turns, then: Monarchy');
});

test('a war with their homeland makes citizens unhappy, until the peace', async ({ harness }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.tab('City');
  await harness.panel.getByRole('button', { name: 'Pinsk' }).click();
  await expect(harness.panel).toContainText('2 from Blue');
  await expect(harness.region('War')).toContainText('War with the homeland Blue −2 −2');
  await expect(faces(harness, 'unhappy')).toHaveCount(4);
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await expect(harness.region('Blue')).toContainText('At peace');
  await harness.tab('City');
  await expect(harness.region('War')).toContainText('War with the homeland 0');
  await expect(faces(harness, 'unhappy')).toHaveCount(1);
});

test('a democracy stands at 90 points, and falls at 91', async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.diplomacy.weariness = [{ player: 'amber', opponent: 'blue', points: 91 }];
  await harness.play(scenario);
  await harness.tab('Diplomacy');
  await harness.endTurn();
  await expect(harness.region('Blue')).toContainText('90 points');
  await expect(page.getByRole('banner')).toContainText('Democracy');

  await harness.ask({ do: 'diplomacy.record', player: 'amber', opponent: 'blue', kind: 'unit_attacked' });
  await harness.button('End turn').click();
  await expect(page.getByText('Revolution!')).toBeVisible();
  await expect(harness.region('Blue')).toContainText(/91 points.*A quiet front turn 3 −1We were attacked turn 2 \+2/);
  await expect(page.getByRole('banner')).toContainText('Anarchy');
});

test('a restless or rioting city promises no yields and no date', async ({ harness, page }) => {
  await harness.play(passiveGame('golden-age'));
  await harness.tab('City');
  await page.getByLabel('Choose what to build').selectOption('library');
  const building = harness.region('Building');
  await expect(building).toContainText('Work is halted until the city is calm. It yields nothing next turn');
  await harness.ask({ as: 'amber', do: 'game.end_turn' });
  await harness.button('Refuse').click();
  await expect(building).toContainText('0 of 80 shields. Work is halted until the city is calm. It yields nothing. Once calm');
  await expect(harness.button('Hurry')).toContainText('End the disorder first');
  await harness.panel.getByRole('button', { name: 'which calms every city' }).click();
  await expect(building).toContainText('2 turns left. From next turn: food 4, shields 40');
});

test("each button says what it needs, another player's turn included", async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.players[1].ai = false;
  await harness.play(scenario);
  await harness.tab('City');
  await expect(harness.button('Draft 1 soldier')).toContainText('Needs 7 citizens, and the city has 5');
  await expect(harness.button('Hurry')).toContainText('Choose what to build first');
  await expect(harness.button('Change')).toContainText('Pick another first');
  for (const name of ['Taxmen', 'Scientists']) await expect(page.getByRole('group', { name })).toContainText('Yield nothing in this game');
  await page.getByLabel('Choose what to build').selectOption('hanging_gardens');
  await expect(harness.button('Hurry')).toContainText('A wonder cannot be hurried');
  await harness.ask({ as: 'amber', do: 'city-culture.change_government', government: 'monarchy' });
  await expect(harness.button('Draft 1 soldier')).toContainText('Needs another government than Anarchy');

  await harness.ask({ as: 'amber', do: 'game.end_turn' });
  for (const [tab, names] of [['City', ['Draft 1 soldier', 'Hurry', 'Change']], ['Diplomacy', ['Offer peace', 'Propose a treaty']]]) {
    await harness.tab(tab);
    for (const name of names) await expect(harness.button(name)).toContainText('Blue');
  }
});

test('a city shows its risk of a flip, and the garrison that ends it', async ({ harness }) => {
  const scenario = passiveGame('golden-age');
  Object.assign(scenario.rules['city-culture'], { culture_flips: true, soldiers_per_police: 15 });
  await harness.play(scenario);
  await harness.tab('City');
  await expect(harness.region('Loyalty')).toContainText('A capital never passes');
  await harness.panel.getByRole('button', { name: 'Pinsk' }).click();
  await expect(harness.panel).toContainText('This city may pass to a rival');
  await expect(harness.region('Loyalty')).toContainText(/Risk of a flip low.*Blue its people here pressure 2.*Add 15 soldiers/);
  await harness.ask({ do: 'world.adjust', site: 'pinsk', troops: { spearman: 15 } });
  await expect(harness.region('Loyalty')).toContainText(/none in sight.*The garrison outweighs/);
  await expect(harness.panel).not.toContainText('This city may pass to a rival');
});

test('hurrying that costs citizens asks first', async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.rules['city-culture'].governments = { democracy: { hurry: 'population' } };
  scenario.rules['city-culture'].shields_per_citizen = 40;
  await harness.play(scenario);
  await harness.ask({ as: 'amber', do: 'city-culture.build', city: 'kiev', building: 'library' });
  const population = async () => (await harness.ask({ as: 'amber', get: 'city-culture.city', city: 'kiev' })).population;
  const question = page.getByRole('dialog', { name: 'Give up 2 citizens?' });
  await harness.tab('City');
  await harness.button('Hurry for 2 citizens').click();
  await expect(question).toContainText('Kiev keeps 3 of its 5 citizens');
  expect(await population()).toBe(5);
  await harness.button('Hurry for 2 citizens', question).click();
  await expect.poll(population).toBe(3);
});
