import { expect, passiveGame, quietFords, test } from './harness.js';
import { plains } from './plains.js';

const march = (as, from, to, troops, more) => ({ as, do: 'world.march', from, to, purpose: 'attack', troops, ...more });
const notices = (page) => page.locator('.toasts');
const heading = (harness) => harness.panel.getByRole('heading', { level: 2 });

/** How far the server has the player's reading. */
async function unread(harness) {
  const headers = { Authorization: `Bearer ${harness.links.amber.split('token=')[1]}` };
  const { ok } = await (await fetch(`${harness.url}/v1/worlds/main`, { headers })).json();
  return ok.read_seq === null ? null : ok.last_seq - ok.read_seq;
}

/** The player orders two attacks and leaves. An hour of patrols pushes both out of its inbox. */
async function longAbsence(harness, page) {
  const scenario = passiveGame('two-fords');
  Object.assign(scenario.rules.game, { inbox_size: 150, turn_ms: 600_000 });
  scenario.rules.intelligence.sample_step_ms = 2000;
  await harness.play(scenario);
  await expect.poll(() => unread(harness)).toBe(0);
  await page.goto('about:blank');
  await harness.ask(march('amber', 'kiev', 'rzhev', { archer: 50, horseman: 70 }, { capture: true }));
  await harness.ask(march('amber', 'kiev', 'tver', { spearman: 1 }, { hero: true }));
  await harness.skip(3600);
  expect((await harness.ask({ as: 'amber', get: 'game.digest' })).not_kept).toBeGreaterThan(0);
  await page.goto(harness.links.amber);
}

test('after an hour of patrols the summary leads with the battles, until it is dismissed', async ({ harness, page }) => {
  await longAbsence(harness, page);
  const away = page.getByRole('dialog', { name: 'While you were away' });
  const leads = async () => {
    await expect(away).toContainText(/Rzhev is captured.*Our army from Kiev is lost at Tver, with 1 soldier. Our hero is dead/);
    await expect(away).not.toContainText('An army is spotted');
    expect(await away.getByRole('listitem').count()).toBeLessThan(10);
  };
  await leads();
  await page.reload();
  await leads();
  // Another device has nothing but the link.
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await leads();
  await away.getByText(/\d+ more events/).click();
  await expect(away).toContainText(/Sightings \d{3}.*Too old to be kept \d+/);

  await away.getByRole('button', { name: 'Rzhev is captured' }).click();
  await expect(heading(harness)).toHaveText('Rzhev');
  await harness.tab('Log');
  await harness.button('While you were away').click();
  await leads();
  await expect.poll(() => unread(harness)).toBe(0);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await harness.tab('Log');
  await expect(harness.panel).toContainText('An army is spotted');
  await expect(away).toBeHidden();
});

test('the Log has filters, older pages, and the battles that have left the inbox', async ({ harness, page }) => {
  await longAbsence(harness, page);
  await harness.button('Close', page.getByRole('dialog')).click();
  await harness.tab('Log');
  const lines = harness.panel.getByRole('listitem');
  await expect(lines).toHaveCount(50);
  await harness.panel.getByRole('button', { name: 'Show older' }).click();
  await expect(lines).toHaveCount(100);
  await harness.panel.getByRole('button', { name: 'Show older' }).click();
  await expect(harness.panel).toContainText(/Rzhev is captured.*only battles, reports and other notable events are kept/);
  await harness.button('Battles').click();
  await expect(lines).toHaveText([/is lost at Tver/, /Rzhev is captured/]);
  await harness.button('Sightings').click();
  await expect(lines.filter({ hasNotText: /(at|near|cells [a-z-]+ of) [A-Z]/ })).toHaveCount(0);
  await expect(lines.filter({ hasText: /An army \(.*~\d+-\d+ soldiers\) slips out of sight/ }).first()).toBeVisible();
});

test('an event names its subject and its place, and a click goes there', async ({ harness, page }) => {
  await harness.play(quietFords());
  const { march: id } = await harness.ask(march('amber', 'lyubech', 'eyrie', { archer: 5 }));
  await harness.skip(3);
  await harness.ask({ as: 'amber', do: 'world.recall', march: id });
  await harness.ask({ as: 'amber', do: 'world.march', from: 'kiev', to: [-8500, 500], purpose: 'scout', troops: { worker: 1 } });
  await harness.skip(10);
  await harness.ask({ as: 'amber', do: 'city-culture.draft', city: 'kiev' });
  await harness.ask({ as: 'blue', do: 'diplomacy.propose', to: 'amber', give: [{ kind: 'map' }] });
  await harness.button('Accept').click();
  for (const [line, title] of [
    ['Our army from Lyubech is recalled from Eyrie', 'Eyrie'],
    ['1 soldier leaves for a point near Kiev', /Plains|Forest|Hills/],
    ['Our army from Kiev arrives near Kiev', /Plains|Forest|Hills/],
    ['Kiev drafts a citizen', 'City'],
    ['Blue and Amber sign a treaty: the map', 'Diplomacy'],
  ]) {
    await harness.tab('Log');
    await harness.panel.getByRole('button', { name: line }).click();
    await expect(heading(harness)).toHaveText(title);
  }
  await expect(page.locator('[aria-current]')).toContainText('Diplomacy');
});

test("a warning, a soldier's death and an ally's radio message stay until they are answered", async ({ harness, page }) => {
  const scenario = quietFords();
  scenario.rules.intelligence.attack_warnings = true;
  scenario.players[0].team = 'north';
  scenario.players.push({ id: 'green', name: 'Green', team: 'north' });
  scenario.world.sites.find(({ id }) => id === 'pinsk').owner = 'green';
  scenario.world.field.soldiers.find(({ id }) => id === 'mole').player = 'green';
  for (const soldier of scenario.world.field.soldiers) soldier.squad = soldier.formation;
  await page.clock.install();
  await harness.play(scenario);
  await harness.ask({ do: 'world.kill', soldier: 'owl' });
  const { entry } = await harness.ask({ as: 'green', do: 'binoculars.search_crate', soldier: 'mole' });
  await harness.ask({ as: 'green', do: 'binoculars.share', soldier: 'mole', entries: [entry.entry] });
  const { arrives_ms } = await harness.ask(march('blue', 'rzhev', 'post', { spearman: 20 }));
  await harness.ask({ do: 'game.advance', to_ms: arrives_ms - 3000 });
  const all = /Owl is killed.*On the radio: Mole of Green.*An army \(.*soldiers\) is heading for Ford Tower, and is due by 0:3\d/;
  await expect(notices(page)).toContainText(all);
  await page.clock.fastForward(8000);
  await expect(notices(page)).toContainText(all);
  // They make room for fresh news, and come back.
  await harness.ask({ do: 'world.set_owner', site: 'murom', owner: 'amber' });
  await expect(notices(page)).toContainText('Murom passes to Amber');
  await page.clock.fastForward(7000);
  await expect(notices(page)).toContainText(all);

  await harness.button('Dismiss').first().click();
  await notices(page).getByRole('button', { name: 'On the radio' }).click();
  await expect(heading(harness)).toHaveText('Binoculars');
  await expect(notices(page)).not.toContainText(/killed|radio/);
  await harness.skip(3);
  await expect(notices(page)).not.toContainText('is heading for');
});

test("the start of one's turn is announced, in the title of a hidden tab too", async ({ harness, page }) => {
  const scenario = passiveGame('golden-age');
  scenario.players[1].ai = false;
  await harness.play(scenario);
  const hide = (value) => page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
  const round = async () => {
    await harness.ask({ as: 'amber', do: 'game.end_turn' });
    await harness.ask({ as: 'blue', do: 'game.end_turn' });
  };
  await harness.ask({ do: 'world.kill', soldier: 'owl' });
  await round();
  await expect(notices(page)).toContainText(/Owl is killed.*Your turn begins: turn 2/);
  await hide(true);
  await round();
  await expect(page).toHaveTitle('Your turn · Warfog');
  await hide(false);
  await expect(page).toHaveTitle('Warfog');
  await expect(page.getByText(/Your turn begins: turn 3|It is your turn/)).toBeVisible();
});

test('news that there is no room for is counted, and leads to the Log', async ({ harness, page }) => {
  await harness.play(quietFords());
  for (const soldier of ['hawk', 'owl', 'mole']) await harness.ask({ do: 'world.kill', soldier });
  await harness.ask(march('amber', 'kiev', 'tver', { spearman: 1 }));
  await harness.skip(100);
  await notices(page).getByRole('button', { name: /\d more in the Log/ }).click();
  await expect(notices(page)).toBeEmpty();
  await harness.panel.getByRole('button', { name: 'Owl is killed' }).click();
  await expect(page.getByRole('figure')).toContainText('Owl');
});

test('warnings do not crowd out a capture, and only the gravest is shown', async ({ harness, page }) => {
  const post = { id: 'post', name: 'Post', kind: 'tower', at: [500, 6500], owner: 'blue' };
  await harness.play(plains({ sites: [post], rules: { intelligence: { attack_warnings: true } } }));
  for (const spearman of [2, 20, 3]) await harness.ask(march('blue', 'tver', 'kiev', { spearman }));
  await harness.ask(march('amber', 'kiev', 'post', { spearman: 5 }, { capture: true }));
  await harness.skip(70);
  await expect(notices(page)).toContainText('Post is captured');
  await expect(notices(page).getByText('is heading for')).toHaveText([/~\d\d-\d\d soldiers/]);
});

test('a place far from any site is told by its distance and direction', async ({ harness }) => {
  await harness.play(plains());
  await harness.ask(march('amber', 'kiev', [-4500, -4500], { spearman: 1 }, { purpose: 'scout' }));
  await harness.tab('Log');
  await expect(harness.panel).toContainText('a point 7 cells north-west of Kiev');
});

test('a returning player is not warned of an army that has come and gone', async ({ harness, page }) => {
  await harness.play(plains({ rules: { intelligence: { attack_warnings: true } } }));
  await expect.poll(() => unread(harness)).toBe(0);
  await page.goto('about:blank');
  await harness.ask(march('blue', 'tver', 'kiev', { spearman: 5 }));
  await harness.skip(600);
  await page.goto(harness.links.amber);
  await expect(page.getByRole('dialog', { name: 'While you were away' }).getByRole('listitem')).toHaveText([/Kiev holds against Blue/]);
  await harness.button('Close', page.getByRole('dialog')).click();
  await harness.tab('Log');
  await expect(harness.panel).toContainText('is heading for Kiev');
  for (const filter of ['Important', 'Battles']) {
    await harness.button(filter).click();
    await expect(harness.panel).toContainText('Kiev holds against Blue');
    await expect(harness.panel).not.toContainText('is heading for');
  }
});

test('an army that is wiped out on its way has one notice', async ({ harness, page }) => {
  await harness.play(plains());
  await harness.ask(march('amber', 'kiev', 'tver', { spearman: 1 }));
  await harness.skip(60);
  const [{ army }] = await harness.ask({ as: 'blue', get: 'intelligence.contacts' });
  await harness.ask(march('blue', 'tver', army, { spearman: 30 }, { purpose: 'intercept' }));
  await harness.skip(30);
  await expect(notices(page)).toContainText('Our army from Kiev is lost');
  expect(await notices(page).textContent()).not.toContain('wiped out');
  await harness.tab('Log');
  await expect(harness.panel).toContainText('is wiped out by Blue');
});
