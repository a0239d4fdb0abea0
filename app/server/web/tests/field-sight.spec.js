import { expectBlocked, facing, progress, shows, startFixation } from './field-harness.js';
import { expect, passiveGame, test } from './harness.js';

const OWN_UNIFORM = 0x175c7a;

/** Hawk and Lynx stand on level ground, on a line from west to east. */
function duel(metres) {
  const scenario = facing('lynx');
  const place = (id, at) => Object.assign(scenario.world.field.soldiers.find((soldier) => soldier.id === id), { at });
  place('hawk', [110_000, 200_000, 0]);
  place('lynx', [110_000 + metres * 1000, 200_000, 0]);
  return scenario;
}

test('a circle anywhere on a near figure identifies it, and one beside it does not', async ({ harness, page }) => {
  await harness.serve(duel(26));
  const raiseAt = async (aside, height) => {
    await page.goto('about:blank');
    await harness.ask({ as: 'amber', do: 'binoculars.lower', soldier: 'hawk' });
    await harness.ask({ as: 'amber', do: 'binoculars.aim', soldier: 'hawk', at: [136_000, 200_000 + aside, height] });
    await harness.signIn();
    await harness.tab('Binoculars');
    await harness.button('Raise the binoculars').press('Enter');
  };
  const [chest, boot, muzzle] = [[0, 1200], [-200, 30], [500, 1310]];
  for (const part of [chest, boot, muzzle]) {
    await raiseAt(...part);
    await expect(progress(page)).toBeVisible();
  }
  await raiseAt(-500, 1200);
  const aim = async () => (await harness.ask({ get: 'binoculars.state', soldier: 'hawk' })).aim;
  await expect.poll(async () => (await aim())[0]).toBeGreaterThan(1_000_000);
  await expect(page.getByText('Keep a figure in the circle')).toBeVisible();
});

test('a figure that shows only the top of its head can be identified', async ({ harness }) => {
  const scenario = duel(60);
  scenario.world.field.walls.push({ min: [169_000, 198_000, 0], max: [169_300, 202_000, 1720] });
  await harness.play(scenario);
  await startFixation(harness);
  await harness.skip(2);
  await expect(harness.region('Identified enemies')).toContainText('Lynx');
});

test('smoke during a fixation says so, and the fixation starts again when it clears', async ({ harness, page }) => {
  await harness.play(duel(90));
  await startFixation(harness);
  await harness.skip(0.75);
  await harness.ask({ do: 'world.smoke', at: [195_000, 200_000, 1000], radius_mm: 4500, duration_ms: 5000 });
  await expect(page.getByText('Broken off: smoke is in the way')).toBeVisible();
  await expect(progress(page)).toBeHidden();
  await harness.skip(6);
  await expect(progress(page)).toHaveAttribute('aria-valuenow', '0');
  await harness.skip(1.5);
  await expect(page.getByRole('status', { name: 'Identified' })).toContainText('Lynx');
  await expect(page.getByText('Broken off')).toBeHidden();
});

test('cover, a step aside, looking away and lowering each give their own reason', async ({ harness, page }) => {
  await harness.play(duel(60));
  await startFixation(harness);
  const wall = { min: [168_000, 199_000, 0], max: [168_300, 201_000, 3000] };
  await harness.ask({ do: 'world.add_wall', ...wall });
  await expect(page.getByText('Broken off: the figure is behind cover')).toBeVisible();
  await harness.ask({ do: 'world.remove_wall', ...wall });
  await expect(progress(page)).toBeVisible();

  await harness.ask({ do: 'world.move_soldier', soldier: 'lynx', at: [170_000, 202_000, 0] });
  await expect(page.getByText('Broken off: the figure moved')).toBeVisible();
  await page.keyboard.press('n');
  await expect(progress(page)).toBeVisible();
  await page.keyboard.press('Shift+ArrowUp');
  await expect(page.getByText('Broken off: you looked away')).toBeVisible();
  await page.keyboard.press('n');
  await expect(progress(page)).toBeVisible();
  await harness.button('Raise the binoculars').press('Enter');
  await expect(page.getByText('Broken off: the binoculars were lowered')).toBeVisible();
});

test('an own soldier is drawn, and is named when it blocks the view', async ({ harness, page }) => {
  await harness.play(duel(90));
  await startFixation(harness);
  expect(await shows(page, OWN_UNIFORM)).toBe(false);
  await harness.ask({ do: 'world.move_soldier', soldier: 'owl', at: [140_000, 200_000, 0] });
  await expect(page.getByText('Broken off: Owl is in the way')).toBeVisible();
  await expect(page.getByRole('status', { name: 'Identified' })).toHaveText('OwlOn your side');
  await expect.poll(() => shows(page, OWN_UNIFORM)).toBe(true);
});

test('a jammed target says why it gets no entry', async ({ harness, page }) => {
  await harness.play(duel(90));
  await harness.ask({ do: 'world.add_jamming', id: 'zone', at: [200_000, 200_000, 0], radius_mm: 5000 });
  await startFixation(harness);
  const note = page.getByRole('main').getByText('Jammed: nothing is recorded');
  await expect(note).toBeHidden();
  await harness.skip(2);
  await expect(page.getByRole('status', { name: 'Identified' })).toContainText('Lynx');
  await expect(note).toBeVisible();
  await expect(harness.region('Identified enemies')).toContainText('Nobody has been identified yet.');
});

test("in another player's turn the field says whom it waits for", async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.players[1].ai = false;
  await harness.play(scenario);
  await harness.ask({ do: 'game.end_turn' });
  await harness.tab('Binoculars');
  await expect(harness.button('Raise the binoculars')).toBeDisabled();
  await expect(page.getByRole('main')).toContainText('Wait for your turn: Blue is playing');
});

test('at 320 px the help is in the panel, and an empty field says so', async ({ harness, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await harness.play(facing());
  await harness.tab('Binoculars');
  await expect(harness.panel.getByText('Drag or use the arrows')).toBeVisible();
  await expect(page.getByRole('main').getByText('Drag or use the arrows')).toBeHidden();
  await expectBlocked(harness.button('Next figure'), 'Nobody is in sight');
});

test('the reason for one figure is not shown over the next', async ({ harness, page }) => {
  const scenario = duel(60);
  scenario.world.field.soldiers.push({ id: 'near', player: 'blue', nickname: 'Near', at: [120_000, 203_000, 0] });
  await harness.serve(scenario);
  await harness.ask({ as: 'amber', do: 'binoculars.aim', soldier: 'hawk', at: [170_000, 190_000, 1650] });
  await harness.signIn();
  await startFixation(harness);
  await page.keyboard.press('Shift+ArrowUp');
  await expect(page.getByText('Broken off: you looked away')).toBeVisible();
  await page.keyboard.press('n');
  await expect(page.getByText('Too close to focus: it takes 25 m or more')).toBeVisible();
  await expect(page.getByText('Broken off')).toBeHidden();
});
