import { expect, passiveGame, quietFords, test } from './harness.js';

test('the hint blames a war only while it makes people unhappy', async ({ harness }) => {
  const scenario = passiveGame('golden-age');
  scenario.diplomacy.weariness[0].points = -30;
  scenario['city-culture'].cities.pinsk.foreign = [];
  scenario['city-culture'].cities.kiev.population = 12;
  await harness.play(scenario);
  await expect(harness.region('Goal')).toContainText('A city is restless');
  await harness.tab('Diplomacy');
  await expect(harness.region('Blue')).toContainText('Citizens rally to this war');
  for (let lost = 0; lost < 4; lost++) await harness.ask({ do: 'diplomacy.record', player: 'amber', opponent: 'blue', kind: 'city_lost' });
  await expect(harness.region('Goal')).toContainText('The war is making your citizens unhappy');
});

test('after peace the goal no longer says to attack', async ({ harness }) => {
  const scenario = quietFords();
  scenario.players[1].ai = false;
  await harness.play(scenario);
  await harness.ask({ as: 'amber', do: 'intelligence.recon', from: 'kiev', target: 'rzhev', level: 2, troops: { archer: 1 } });
  await harness.skip(75);
  await harness.button('Show on the map').click();
  await expect(harness.region('Goal')).toContainText(/Capture every place.*Attack when it is good/);
  await harness.ask({ as: 'blue', do: 'diplomacy.propose_peace', opponent: 'amber' });
  await harness.button('Accept').click();
  await expect(harness.region('Goal')).toContainText(/You are at peace with Blue.*A treaty forbids war before turn 24/);
  await expect(harness.region('Goal')).not.toContainText(/Attack|Capture/);
});

for (const grid of ['square', 'hex_rows']) {
  test(`the race shows of a rival's culture only what its border has shown, on ${grid} cells`, async ({ harness }) => {
    const scenario = passiveGame('golden-age');
    Object.assign(scenario.world.map, { grid });
    scenario.rules.world.patrols_enabled = false;
    scenario.rules.game.pacing = 'realtime';
    scenario.rules.world.march_ms_per_cell = 1000;
    scenario['city-culture'].cities.tver.culture.blue = 170;
    await harness.play(scenario);
    const goal = harness.region('Goal');
    const scout = async (to) => {
      await harness.ask({ as: 'amber', do: 'world.march', from: 'pinsk', to, purpose: 'scout', troops: { spearman: 1 } });
      await harness.skip(30);
    };
    await expect(goal).toContainText('Blue: 10 or more, by the border of Rzhev');
    await scout([8500, -3500]);
    await goal.getByRole('button', { name: 'Blue: 100 or more, by the border of Tver' }).click();
    await expect(harness.panel.getByRole('heading', { level: 2 })).toHaveText('Tver');
  });
}

test('rivals whose borders are unseen are named, and nothing more', async ({ harness }) => {
  await harness.play('four-winds');
  await expect(harness.region('Goal')).toContainText('Also in the race: Blue, Green, Violet, with culture unknown');
  await expect(harness.region('Goal')).toContainText('Or reach 3,000 in all cities');
});

test('a player who knows no other place is told to scout, which takes no hero', async ({ harness, page }) => {
  await harness.play('four-winds');
  await harness.button('Got it').click();
  await expect(harness.region('Goal')).toContainText('Pick a dark cell and send scouts');
  const { x, y } = await harness.label('Kiev');
  await page.locator('canvas.map').click({ position: { x: x - 150, y: y + 77 } });
  await expect(harness.region('Orders')).not.toContainText('hero');
  await harness.button('Scout').click();
  await expect(harness.region('Goal')).not.toContainText('Pick a dark cell');
});

test('the race is won against the normal bot, through the screen alone', async ({ harness, page }) => {
  await harness.play('golden-age');
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await expect(harness.region('Blue')).toContainText('At peace');
  await harness.tab('City');
  const plan = ['library', 'colosseum', 'cathedral', 'hanging_gardens'];
  const [choice, end] = [page.getByLabel('Choose what to build'), page.getByRole('dialog', { name: /Victory|Defeat/ })];
  for (let turn = 1; !(await end.isVisible()); turn++) {
    if (await harness.panel.getByRole('button', { name: '(!)' }).count()) {
      await harness.panel.getByRole('button', { name: 'which calms every city' }).click();
      await expect(harness.panel.getByRole('button', { name: 'which calms every city' })).toBeHidden();
    }
    if (plan.length > 0 && (await choice.inputValue()) === '') {
      await choice.selectOption(plan.shift());
      await expect(harness.region('Building').getByRole('progressbar')).toBeVisible();
    }
    await harness.button('End turn').click();
    await expect(page.getByText(`Turn ${turn + 1}`, { exact: true })).toBeVisible();
  }
  await expect(end).toContainText('Amber wins by culture');
});
