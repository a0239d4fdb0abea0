import { builtIn, expect, test } from './table.js';

const faces = (table, mood) => table.panel.locator('.faces').first().getByRole('img', { name: mood, exact: true });

test('a mood explains itself, and luxury calms it', async ({ table }) => {
  await table.play('golden-age');
  await table.tab('City');
  await expect(table.region('Culture')).toContainText(/20\+3 a turn.*The border grows at 100: in 19 turns/);
  await expect(table.panel).toContainText('Unrest: the unhappy outnumber the happy');
  await expect(table.region('Causes')).toContainText(/Buildings Temple \+1 \+1.*Luxury spending \+2/);
  await expect(table.region('War').getByRole('listitem')).toHaveText(['War weariness Blue −2 −2', 'War enthusiasm 0', 'War with the homeland 0']);
  const steps = table.region('Why they feel this way');
  await expect(steps).toContainText('Born: 2 content, 3 unhappy.');
  await expect(steps.getByRole('listitem')).toHaveText(['1 unhappy becomes contentBuildings']);
  await expect(faces(table, 'unhappy')).toHaveCount(2);

  await table.panel.getByRole('button', { name: 'which calms every city' }).click();
  await expect(steps).toContainText('become happyLuxury spending');
  await expect(table.panel).not.toContainText('Unrest');
});

test('specialists, building, hurrying, the draft and a change of government', async ({ table, page }) => {
  await table.play('two-fords');
  await table.tab('City');
  await table.button('More', page.getByRole('group', { name: 'Entertainers' })).click();
  await expect(faces(table, 'entertainer')).toHaveCount(1);
  await page.getByLabel('Choose what to build').selectOption('library');
  await table.button('Hurry for 320 gold').click();
  await expect(page.getByText('The treasury holds too little.')).toBeVisible();
  await table.skip(60);
  await table.button('Hurry for 80 gold').click();
  await expect(table.region('Building').locator('.tag')).toContainText(['Library']);
  await table.button('Draft 12 soldiers').click();
  await expect(table.region('Causes')).toContainText('The draft −1');
  await page.getByRole('combobox', { name: 'Government' }).selectOption('monarchy');
  await table.button('Change').click();
  await expect(table.region('Government')).toContainText('Anarchy for 4 more turns, then: Monarchy');
});

test('a war with their homeland makes citizens unhappy, until the peace', async ({ table }) => {
  await table.play('golden-age');
  await table.tab('City');
  await table.panel.getByRole('button', { name: 'Pinsk' }).click();
  await expect(table.panel).toContainText('2 from Blue');
  await expect(table.region('War')).toContainText('War with the homeland Blue −2 −2');
  await expect(faces(table, 'unhappy')).toHaveCount(4);
  await table.tab('Diplomacy');
  await table.button('Offer peace').click();
  await expect(table.region('Blue')).toContainText('At peace');
  await table.tab('City');
  await expect(table.region('War')).toContainText('War with the homeland 0');
  await expect(faces(table, 'unhappy')).toHaveCount(1);
});

test('a democracy stands at 90 points, and falls at 91', async ({ table, page }) => {
  const scenario = builtIn('golden-age');
  scenario.diplomacy.weariness = [{ player: 'amber', opponent: 'blue', points: 91 }];
  await table.play(scenario);
  await table.tab('Diplomacy');
  await table.endTurn();
  await expect(table.region('Blue')).toContainText('90 points');
  await expect(page.getByRole('banner')).toContainText('Democracy');

  await table.ask({ do: 'diplomacy.record', player: 'amber', opponent: 'blue', kind: 'unit_attacked' });
  await table.button('End turn').click();
  await expect(page.getByText('Revolution!')).toBeVisible();
  await expect(table.region('Blue')).toContainText(/91 points.*A quiet front turn 3 −1We were attacked turn 2 \+2/);
  await expect(page.getByRole('banner')).toContainText('Anarchy');
});
