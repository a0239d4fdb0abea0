// Each goal is reached through the page, against an opponent that stays put. The host only lets time pass.

import { expect, passiveGame, test } from './harness.js';

test('the real-time game is won by conquest', async ({ harness, page }) => {
  await harness.play(passiveGame('two-fords'));
  await expect(harness.region('Goal')).toContainText(/Capture every place held by Blue.*send Recon II/);
  await harness.target('Rzhev');
  await harness.button('Recon II').click();
  await expect(harness.region('On the march')).toContainText('Recon');
  await harness.skip(75);
  await harness.button('Show on the map').click();
  await expect(harness.region('Goal')).toContainText('With a report you get a forecast');
  await expect(harness.panel.getByText(/Chance \d+%/)).toBeInViewport();

  // A battle is a roll, so an attack that fails is made again.
  for (const place of ['Rzhev', 'Eyrie', 'Tver']) {
    await expect(async () => {
      await harness.target(place);
      await harness.button('Attack').click();
      await expect(harness.region('On the march')).toContainText(`Attack: ${place}`);
      const { until_ms } = (await harness.ask({ as: 'amber', get: 'world.marches' })).find(({ purpose }) => purpose === 'attack');
      await harness.ask({ do: 'game.advance', to_ms: until_ms });
      const { owner } = await harness.ask({ as: 'amber', get: 'intelligence.site', site: place.toLowerCase() });
      if (owner !== 'amber') await harness.skip(70);
      expect(owner).toBe('amber');
    }).toPass({ timeout: 60_000 });
    // Only an own site's label has its garrison.
    await harness.label(`${place} · `);
  }
  await expect(page.getByRole('dialog', { name: 'Victory' })).toContainText(/No rival holds a place any more.*Tver is captured/);
  // News waits behind a dialog.
  await expect(page.locator('.toasts')).toBeEmpty();
  await harness.button('Look around').click();
  await expect(page.locator('.toasts')).toContainText('Tver is captured');
  expect((await harness.ask({ get: 'game.clock' })).time_ms).toBeLessThan(600_000);
});

test('the game in turns is won by culture', async ({ harness, page }) => {
  await harness.play(passiveGame('golden-age'));
  await expect(harness.region('Goal')).toContainText(/300 culture in one city: 20 so far.*Offer peace/);
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await expect(harness.region('Goal')).toContainText('Buildings bring culture');
  await harness.tab('City');
  const plan = ['library', 'colosseum', 'cathedral', 'hanging_gardens'];
  while (!(await harness.ask({ get: 'game.view' }))['city-culture'].winner) {
    const { construction } = await harness.ask({ as: 'amber', get: 'city-culture.city', city: 'kiev' });
    if (await harness.panel.getByText('Unrest:').isVisible()) await harness.panel.getByRole('button', { name: 'which calms every city' }).click();
    if (!construction && plan.length > 0) await page.getByLabel('Choose what to build').selectOption(plan.shift());
    await harness.endTurn();
  }
  await expect(page.getByRole('dialog', { name: 'Victory' })).toContainText('Amber wins by culture.');
});

test('the game in turns is lost by doing nothing', async ({ harness, page }) => {
  await harness.play(passiveGame('golden-age'));
  while (!(await harness.ask({ get: 'game.view' }))['city-culture'].winner) await harness.ask({ do: 'game.end_turn' });
  await expect(page.getByRole('dialog', { name: 'Defeat' })).toContainText('Blue wins by culture.');
  expect((await harness.ask({ get: 'game.clock' })).turn).toBe(29);
});
