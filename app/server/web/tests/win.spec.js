// Each built-in game is played through the page. The host only lets time pass.

import { expect, test } from './table.js';

test('the real-time game, which is the default, is won by conquest', async ({ table, page }) => {
  await table.play();
  await expect(table.region('Goal')).toContainText(/Capture every place held by Blue.*send Recon II/);
  await table.target('Rzhev');
  await table.button('Recon II').click();
  await expect(table.region('On the march')).toContainText('Recon');
  await table.skip(75);
  await table.button('Show on the map').click();
  await expect(table.region('Goal')).toContainText('With a report you get a forecast');

  // A battle is a roll, so an attack that fails is made again.
  for (const place of ['Rzhev', 'Eyrie', 'Tver']) {
    await expect(async () => {
      await table.target(place);
      await table.button('Attack').click();
      await expect(table.region('On the march')).toContainText(`Attack: ${place}`);
      const { until_ms } = (await table.ask({ as: 'amber', get: 'world.marches' })).find(({ purpose }) => purpose === 'attack');
      await table.ask({ do: 'game.advance', to_ms: until_ms });
      const { owner } = await table.ask({ as: 'amber', get: 'intelligence.site', site: place.toLowerCase() });
      if (owner !== 'amber') await table.skip(70);
      expect(owner).toBe('amber');
    }).toPass({ timeout: 60_000 });
    await expect(page.getByText(`${place} is captured`)).toBeVisible();
  }
  await expect(page.getByRole('dialog', { name: 'Victory' })).toContainText('No rival holds a place any more.');
  expect((await table.ask({ get: 'game.clock' })).time_ms).toBeLessThan(600_000);
});

test('the game in turns is won by culture', async ({ table, page }) => {
  await table.play('golden-age');
  await expect(table.region('Goal')).toContainText(/300 culture in one city: 20 so far.*Offer peace/);
  await table.tab('Diplomacy');
  await table.button('Offer peace').click();
  await expect(table.region('Goal')).toContainText('Buildings bring culture');
  await table.tab('City');
  const plan = ['library', 'colosseum', 'cathedral', 'hanging_gardens'];
  while (!(await table.ask({ get: 'game.view' }))['city-culture'].winner) {
    const { construction } = await table.ask({ as: 'amber', get: 'city-culture.city', city: 'kiev' });
    if (await table.panel.getByText('Unrest:').isVisible()) await table.panel.getByRole('button', { name: 'which calms every city' }).click();
    if (!construction && plan.length > 0) await page.getByLabel('Choose what to build').selectOption(plan.shift());
    await table.endTurn();
  }
  await expect(page.getByRole('dialog', { name: 'Victory' })).toContainText('Amber wins by culture.');
});

test('the game in turns is lost by doing nothing', async ({ table, page }) => {
  await table.play('golden-age');
  while (!(await table.ask({ get: 'game.view' }))['city-culture'].winner) await table.ask({ do: 'game.end_turn' });
  await expect(page.getByRole('dialog', { name: 'Defeat' })).toContainText('Blue wins by culture.');
  expect((await table.ask({ get: 'game.clock' })).turn).toBe(29);
});
