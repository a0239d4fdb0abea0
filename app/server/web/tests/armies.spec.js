// Remembered sites, warnings, interception, stealth, guests and training.

import { expect, test } from './harness.js';
import { plains } from './plains.js';

const RAID = { as: 'blue', do: 'world.march', purpose: 'attack', from: 'tver', to: 'kiev', troops: { spearman: 10 } };

test('a remembered site shows its age and its old owner, until it is seen again', async ({ harness }) => {
  await harness.play(plains({ rules: { intelligence: { site_knowledge: 'remembered' } } }));
  await expect(harness.panel).toContainText('Kiev');
  await expect(harness.panel).not.toContainText('Tver');
  const look = () => harness.ask({ do: 'intelligence.reveal', player: 'amber', area: { min: [9, -1], max: [11, 1] }, duration_ms: 1000 });
  await look();
  await expect.poll(() => harness.texts()).toContain('Tver');
  await harness.skip(200);
  await harness.ask({ do: 'world.add_site', id: 'far', kind: 'tower', at: [15500, 10500], owner: 'blue' });
  await harness.ask({ do: 'world.set_owner', site: 'tver', owner: null });
  await expect.poll(() => harness.texts()).toContain('Tver · 3 min ago');
  await expect(harness.region('Held by players')).toContainText(/Tver.*Blue · ~\d+-\d+ soldiers, last seen 3 min ago/);
  await harness.target('Tver');
  await expect(harness.panel).toContainText(/Blue.*as we saw it 3 min ago/);
  await look();
  await expect.poll(() => harness.texts()).toContain('Tver');
  await expect(harness.panel).not.toContainText(/Blue|as we saw it/);
});

for (const contact_detail of ['exact', 'bearing']) {
  test(`${contact_detail}: a warning shows on the map and in Armies, outlasts a reload, and ends when the army turns back`, async ({ harness, page }) => {
    await harness.play(plains({ rules: { intelligence: { attack_warnings: true, contact_detail } } }));
    const { x, y } = await harness.label('Kiev');
    const isRinged = async () => harness.colourAt(x, y - 44, 1).then(([red, green]) => red > green);
    expect(await isRinged()).toBe(false);
    const { march } = await harness.ask(RAID);
    await harness.skip(60);
    await page.addLocatorHandler(page.getByRole('dialog'), () => page.keyboard.press('Escape'));
    await page.reload();
    await harness.label('Kiev');
    await expect.poll(isRinged).toBe(true);
    await expect(harness.button('Armies').locator('.dot')).toBeVisible();
    await harness.tab('Armies');
    await expect(harness.region('Warnings')).toContainText(/Heading for Kiev, due in 0:[34]\d.*Army of Blue/);

    await harness.ask({ as: 'blue', do: 'world.recall', march });
    await harness.skip(2);
    await expect(harness.region('Warnings')).toHaveCount(0);
    await expect(harness.region('Contacts')).toContainText('in sight');
    await expect.poll(isRinged).toBe(false);
  });
}

test('a contact is intercepted after a forecast, but only while it is in sight', async ({ harness, page }) => {
  await harness.play(plains());
  await harness.ask({ ...RAID, purpose: 'scout', to: [5500, 500] });
  await harness.skip(70);
  await harness.tab('Armies');
  await harness.region('Contacts').getByRole('button').click();
  await expect(harness.button('Intercept')).toContainText('The army must be in sight');

  await harness.ask(RAID);
  await harness.skip(60);
  await harness.tab('Armies');
  await harness.region('Contacts').getByRole('button', { name: 'in sight' }).click();
  await expect(page.getByRole('group', { name: 'Forecast' })).toContainText(/Chance to win 9\d%/);
  await harness.button('Intercept').click();
  await expect(harness.region('On the march')).toContainText('Interception: Army of Blue');
  await harness.skip(25);
  await expect(harness.region('On the march')).toContainText('returning');
  expect(await harness.ask({ as: 'blue', get: 'world.marches' })).toEqual([]);
});

test('the chosen troops tell their stealth and detection, and who gives them away', async ({ harness, page }) => {
  await harness.play(plains({ rules: { world: { troops: { horseman: { stealth: 2, detect: 1 } } } } }));
  await harness.target('Tver');
  await expect(harness.region('Orders')).toContainText(/No stealth, because of: Spearmen.*Detection 1/);
  await page.getByRole('spinbutton', { name: 'Spearmen' }).fill('0');
  await expect(harness.region('Orders')).toContainText('Stealth 2: only those with detection 2 or more');
  await harness.button('Attack').click();
  await expect(harness.region('On the march')).toContainText('stealth 2 · detection 1');
  await harness.skip(80);
  expect(await harness.ask({ as: 'blue', get: 'intelligence.contacts' })).toEqual([]);
});

test("troops are stationed with an ally and recalled, and the ally's guests are seen", async ({ harness }) => {
  await harness.play(plains({ modules: ['world', 'intelligence', 'diplomacy'] }));
  const terms = { give: [{ kind: 'alliance' }], take: [], turns: 20 };
  await harness.ask({ as: 'amber', do: 'diplomacy.propose', to: 'blue', ...terms });
  await harness.ask({ as: 'blue', do: 'diplomacy.answer', from: 'amber', accept: true });
  await harness.target('Tver');
  await harness.button('Half').click();
  await harness.button('Station here').click();
  await expect(harness.region('On the march')).toContainText('Help for an ally: Tver');
  await harness.ask({ ...RAID, purpose: 'station' });
  await harness.skip(50);
  await expect(harness.region("Allies' armies")).toContainText('Army of Blue10 soldiers');
  await expect.poll(() => harness.texts()).toContain('10 · Blue');

  await harness.skip(50);
  await harness.target('Kiev');
  await expect(harness.region("Allies' troops")).toContainText('Blue Spearmen 10');
  await harness.target('Tver');
  await expect(harness.region('Armies here')).toContainText('30 soldiers · stationed with an ally');
  await harness.button('Recall').click();
  await expect(harness.region('Armies here')).toContainText('returning');
});

test('a town trains any number that its stores pay for, and a cancelled order is paid back', async ({ harness, page }) => {
  const scenario = plains();
  scenario.world.sites[0].resources = { gold: 150, food: 300 };
  await harness.play(scenario);
  await harness.target('Kiev');
  const spearmen = page.getByRole('group', { name: 'Spearmen' });
  const [count, train] = [spearmen.getByRole('spinbutton'), harness.button('Train', spearmen)];
  await count.fill('16');
  await expect(train).toContainText('The stores lack food 20, gold 10');
  await count.fill('2.5');
  await expect(train).toBeDisabled();
  await count.fill('12');
  await expect(spearmen).toContainText('food 240, gold 120 · 6:00');
  await train.click();
  await expect(harness.region('Training')).toContainText('Spearmen 12Ready in 6:00');
  await harness.button('Cancel').click();
  await expect(harness.region('Garrison')).toContainText('gold 150');
  await count.fill('2');
  await train.click();
  await expect(harness.region('Training')).toContainText('Ready in 1:00');
  await harness.skip(60);
  await expect(harness.region('Garrison')).toContainText('Spearmen 42');
});

test('only the latest few of the lost contacts have a label', async ({ harness }) => {
  await harness.play(plains());
  for (const y of [-3500, -1500, 500, 2500, 4500]) await harness.ask({ ...RAID, purpose: 'scout', to: [2500, y], troops: { spearman: 1 } });
  await harness.skip(300);
  await harness.tab('Armies');
  await expect(harness.region('Contacts').getByRole('button', { name: 'ago' })).toHaveCount(5);
  await expect.poll(async () => (await harness.texts()).filter((text) => text.endsWith('ago')).length).toBe(3);
});

test('an army that is known to be at peace with the player raises no alarm', async ({ harness, page }) => {
  await harness.play(plains({ modules: ['world', 'intelligence', 'diplomacy'], rules: { intelligence: { attack_warnings: true } } }));
  await harness.ask({ ...RAID, purpose: 'scout' });
  await harness.skip(60);
  await harness.tab('Armies');
  await expect(harness.region('Contacts')).toContainText('Army of Blue');
  await expect(harness.region('Warnings')).toHaveCount(0);
  await expect(page.locator('.toasts')).toBeEmpty();
});

test('an army that is known to be a patrol raises no warning', async ({ harness }) => {
  await harness.serve('two-fords');
  const warnedPatrol = async () => {
    await harness.skip(1);
    const events = await harness.ask({ as: 'amber', get: 'game.events', kind: 'intelligence.attack_warning' });
    const { time_ms } = await harness.ask({ get: 'game.clock' });
    const isWarned = ({ event_id }) => events.some((event) => event.event_id === event_id && event.arrives_ms > time_ms + 6000);
    return (await harness.ask({ as: 'amber', get: 'intelligence.contacts' })).some((contact) => contact.visible && contact.owner === 'barbarian' && isWarned(contact));
  };
  await expect.poll(warnedPatrol, { intervals: [0] }).toBe(true);
  await harness.signIn();
  await harness.tab('Armies');
  await expect(harness.region('Contacts')).toContainText('Army of Barbarians');
  await expect(harness.region('Warnings').getByText('Barbarians')).toHaveCount(0);
});
