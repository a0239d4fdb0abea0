import { expectBlocked } from './field-harness.js';
import { expect, quietFords, test } from './harness.js';

/** Opens the form, and gives the patches that the page sends. */
async function openRules(harness, module) {
  const patches = [];
  harness.page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => {
    const request = JSON.parse(payload);
    if (request.do === 'game.set_rules') patches.push(request.rules);
  }));
  await harness.serve(quietFords());
  await harness.signIn('host');
  await harness.tab('Host');
  await harness.button('Rules').click();
  await harness.page.getByLabel('Module').selectOption(module);
  return patches;
}

const setting = (page, name) => page.getByLabel(name, { exact: true });
const unfold = (page, name) => page.locator('summary:visible').getByText(name, { exact: true }).click();

async function apply(harness) {
  await harness.button('Apply').click();
  await expect(harness.button('Discard')).toBeHidden();
  await expect(harness.page.getByText('The changes are in force.')).toBeVisible();
}

test('the form checks each kind of setting, and sends only what has changed', async ({ harness, page }) => {
  const patches = await openRules(harness, 'binoculars');
  for (const wrong of ['9', '3.5', '']) {
    await setting(page, 'centre_percent').fill(wrong);
    await expect(page.getByText('Give a whole number from 3 to 5.')).toBeVisible();
    await expectBlocked(harness.button('Apply'), 'Correct binoculars.centre_percent first');
  }
  await setting(page, 'centre_percent').fill('5');
  await setting(page, 'journal_size').fill('');
  await setting(page, 'scout_roles').fill('scout, sniper');
  await setting(page, 'share_limit').fill('7');
  await setting(page, 'share_limit').fill('3');
  await page.getByLabel('Find a setting').fill('tiers.basic');
  await setting(page, 'tiers.basic.exports').check();
  await setting(page, 'tiers.basic.shows').getByLabel('role').check();
  await page.getByLabel('Find a setting').fill('');
  await page.getByLabel('Module').selectOption('intelligence');
  await setting(page, 'contact_detail').selectOption('bearing');
  await apply(harness);
  expect(patches).toEqual([{
    binoculars: { centre_percent: 5, journal_size: null, scout_roles: ['scout', 'sniper'], tiers: { basic: { exports: true, shows: ['formation', 'role'] } } },
    intelligence: { contact_detail: 'bearing' },
  }]);
  await expect(setting(page, 'contact_detail')).toHaveValue('bearing');
});

test('rows are removed and added, and a refusal claims nothing', async ({ harness, page }) => {
  await openRules(harness, 'binoculars');
  await unfold(page, 'tiers');
  await unfold(page, 'basic');
  await harness.button('Remove tiers.basic').click();
  await harness.button('Apply').click();
  await expect(harness.region('Rules').getByRole('alert')).toContainText(/Nothing was applied.*basic/);
  await expect(page.getByText('The changes are in force.')).toBeHidden();
  await harness.button('Keep tiers.basic').click();

  await page.getByLabel('New row of tiers').fill('staff');
  await expectBlocked(harness.button('Add'), 'That name is taken');
  await page.getByLabel('New row of tiers').fill('naval');
  await harness.button('Add').click();
  await setting(page, 'tiers.naval.max_range_m').fill('900');
  await unfold(page, 'repair_cost');
  await harness.button('Remove repair_cost.rags').click();
  await unfold(page, 'loot');
  await unfold(page, 'staff_crate');
  await harness.button('Remove loot.staff_crate').click();
  await apply(harness);
  const { tiers, repair_cost, loot } = (await harness.ask({ get: 'game.rules' })).binoculars;
  expect([tiers.naval.max_range_m, repair_cost, Object.keys(loot)]).toEqual([900, { grease: 1 }, ['rear_supply', 'recon_company']]);
});

test("another tab's edit is kept, and one of the same setting is shown first", async ({ harness, page }) => {
  await openRules(harness, 'binoculars');
  const elsewhere = (binoculars) => harness.ask({ do: 'game.set_rules', rules: { binoculars } });
  const inForce = async () => (await harness.ask({ get: 'game.rules' })).binoculars;
  await setting(page, 'share_limit').fill('5');
  await elsewhere({ board_size: 9 });
  await apply(harness);
  expect(await inForce()).toMatchObject({ share_limit: 5, board_size: 9 });
  await expect(setting(page, 'board_size')).toHaveValue('9');

  await setting(page, 'share_limit').fill('6');
  await page.getByLabel('Find a setting').fill('staff_crate');
  await setting(page, 'loot.staff_crate.tier').fill('basic');
  await page.getByLabel('Find a setting').fill('');
  await elsewhere({ share_limit: 8, loot: { staff_crate: null } });
  await harness.button('Apply').click();
  await expect(harness.region('Rules').getByRole('alert')).toContainText('somebody else has changed binoculars.share_limit, binoculars.loot.staff_crate.tier');
  await expect(page.getByText('In force: 8')).toBeVisible();
  expect((await inForce()).share_limit).toBe(8);
  await apply(harness);
  expect((await inForce()).share_limit).toBe(6);
  expect((await inForce()).loot).not.toHaveProperty('staff_crate');
});

test('every setting in force is valid as the form shows it', async ({ harness, page }) => {
  await openRules(harness, 'game');
  const count = (value) => (value?.constructor === Object ? Object.values(value).reduce((sum, inner) => sum + count(inner), 0) : 1);
  for (const [module, rules] of Object.entries(await harness.ask({ get: 'game.rules' }))) {
    await page.getByLabel('Module').selectOption(module);
    await expect(page.locator('.setting > .line')).toHaveCount(count(rules));
    await expect(page.locator('[aria-invalid=true], input.json')).toHaveCount(0);
  }
});
