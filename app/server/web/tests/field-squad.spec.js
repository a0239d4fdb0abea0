import { expectBlocked, facing, identify, shows } from './field-harness.js';
import { expect, test } from './harness.js';

const OPEN_CRATE = 0x0f1317;

test('ticks outlast a filter, and the rules say how many can be shared', async ({ harness, page }) => {
  const scenario = facing('lynx', 'wolf', 'viper', 'boar');
  scenario.rules.binoculars.share_limit = 2;
  await harness.play(scenario);
  await identify(harness, 'lynx', 'wolf', 'viper', 'boar');
  await harness.tab('Binoculars');
  await expectBlocked(harness.button('Share'), 'Tick the rows first');
  await page.getByLabel('Pick Lynx').check();
  await page.getByLabel('Nickname').fill('wo');
  await page.getByLabel('Pick Wolf').check();
  await expect(page.getByText('Also ticked, but hidden by the filter: Lynx')).toBeVisible();
  await page.getByLabel('Nickname').fill('');
  await page.getByLabel('Pick Viper').check();
  await expectBlocked(harness.button('Share 3 rows'), 'At most 2 at once');

  await harness.ask({ do: 'game.set_rules', rules: { binoculars: { share_limit: 4 } } });
  // A page reads the rules again when its view changes.
  await harness.ask({ do: 'binoculars.grant_loot', soldier: 'hawk', materials: { rags: 1 } });
  await page.getByLabel('Pick Boar').check();
  await page.getByLabel('Nickname').fill('boar');
  await harness.button('Share 4 rows').click();
  await harness.button('Radio').click();
  await expect(harness.region('Squad board').locator('.title')).toHaveCount(4);
});

test('a mark needs a commander, has a sector, and goes on the minimap', async ({ harness, page }) => {
  await harness.play(facing('lynx'));
  await identify(harness, 'lynx');
  await harness.tab('Binoculars');
  await expectBlocked(harness.button('Post a mark'), 'Needs the role commander: switch to Owl');
  await harness.button('Owl · commander').click();
  await expectBlocked(harness.button('Post a mark'), 'Tick exactly one row');
  await page.getByLabel('Pick Lynx').check();
  await harness.button('Post a mark').click();
  await harness.button('Radio').click();
  const mark = harness.region('Marks').getByRole('button', { name: /commander, 105 m.*sector M13/ });
  await mark.click();
  await expect(page.getByRole('figure')).toHaveText('commander · M13');
  await mark.click();
  await expect(page.getByRole('figure')).toHaveText('');
});

test('each recipe can be crafted, and giving up better binoculars asks first', async ({ harness, page }) => {
  const scenario = facing();
  scenario.rules.binoculars.recipes = { basic: { rags: 2 } };
  await harness.play(scenario);
  await harness.tab('Binoculars');
  await harness.button('Kit').click();
  const craft = (name) => harness.button('Craft', page.getByRole('group', { name }));
  const carried = async () => (await harness.ask({ get: 'binoculars.state', soldier: 'mole' })).binoculars?.tier;
  await expectBlocked(craft('Staff binoculars'), 'Needs the role engineer or rear services: switch to Mole');
  await harness.button('Mole · engineer').click();
  await expectBlocked(craft('Basic binoculars'), 'Missing: rags 2');
  await craft('Staff binoculars').click();
  await expect.poll(carried).toBe('staff');

  await harness.ask({ do: 'binoculars.grant_loot', soldier: 'mole', materials: { rags: 2 } });
  await craft('Basic binoculars').click();
  await expect(page.getByRole('dialog')).toContainText('Mole carries a better pair: Staff binoculars');
  await harness.button('Cancel').click();
  expect(await carried()).toBe('staff');
  await craft('Basic binoculars').click();
  await harness.button('Craft and replace').click();
  await expect.poll(carried).toBe('basic');
});

test('a repair says what it lacks', async ({ harness }) => {
  await harness.play(facing('lynx'));
  await harness.tab('Binoculars');
  await harness.button('Kit').click();
  await expectBlocked(harness.button('Repair'), 'as good as new');
  await identify(harness, 'lynx');
  await harness.button('Repair').click();
  await expect(harness.region('Kit')).toContainText('0 / 200');
  await identify(harness, 'lynx');
  await expectBlocked(harness.button('Repair'), 'Missing: grease 1, rags 1');
});

test('a searched crate looks searched, after a reload too', async ({ harness, page }) => {
  await harness.play(facing());
  await harness.tab('Binoculars');
  await harness.button('Kit').click();
  await expectBlocked(harness.button('Search'), 'Out of reach: switch to Mole');
  await harness.button('Mole · engineer').click();
  await harness.region('Crates').getByRole('button', { name: 'not searched by you' }).click();
  expect(await shows(page, OPEN_CRATE)).toBe(false);
  await harness.button('Search').click();
  await expect(harness.region('Crates')).toContainText(/Crate of Crow.*searched, tag left inside/);
  await expect.poll(() => shows(page, OPEN_CRATE)).toBe(true);
  await harness.button('Take the tag').click();
  await expect(harness.region('Dog tags')).toContainText('Crow');

  await page.reload();
  await harness.tab('Binoculars');
  await harness.button('Kit').click();
  await expect(harness.region('Crates').getByRole('button')).toHaveText([/Crate of Crow.*searched, no tag left/]);
});
