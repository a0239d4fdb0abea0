import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, passiveGame, quietFords, test } from './harness.js';

test('the host moves the clock, and switches between the truth and a picture', async ({ harness, page }) => {
  await harness.serve(quietFords());
  await harness.signIn('host');
  await expect.poll(() => harness.texts()).toContain('Tver · 100');
  await page.getByLabel('Whose picture').press('ArrowDown');
  await expect.poll(() => harness.texts()).toEqual(expect.arrayContaining(['Kiev · 170', 'Rzhev']));
  await page.keyboard.press('ArrowDown');
  await expect.poll(() => harness.texts()).toContain('Rzhev · 34');

  await harness.button('+10 min').click();
  await expect(page.getByRole('banner')).toContainText('10:00Paused');
  await page.getByLabel('Speed').selectOption('60');
  await harness.button('Resume').click();
  await expect(page.getByRole('banner')).toContainText(/1[1-9]:|[2-5]\d:/);
  await harness.button('Pause').click();
  await expect(harness.button('Resume')).toBeVisible();
  expect(await harness.call('PATCH', 'clock', {})).toMatchObject({ speed: 60, paused: true });
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('wf_');
});

test('the host invites a spectator', async ({ harness, page, context }) => {
  await harness.serve(quietFords());
  await harness.signIn('host');
  await harness.tab('Host');
  await page.getByLabel('Only to watch').check();
  await harness.button('Make a link').click();
  const guest = await context.newPage();
  await guest.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  await expect(guest.getByRole('banner')).toContainText('AmberSpectator');
  await guest.getByRole('button', { name: 'Rzhev' }).click();
  await expect(guest.getByRole('region', { name: 'Garrison' })).toBeVisible();
  await expect(guest.getByRole('button', { name: /Attack|Host/ })).toHaveCount(0);
});

test('a link shows only under its own player and purpose, and can be listed and revoked', async ({ harness, page, context }) => {
  await harness.serve(quietFords());
  await harness.signIn('host');
  await harness.tab('Host');
  const [link, rows] = [page.getByRole('textbox', { name: 'Link' }), harness.region('Links that work').getByRole('listitem')];
  await expect(rows).toHaveText([/To play as Amber/]);
  await page.getByLabel('Note: who gets it').fill('Ann');
  await harness.button('Make a link').click();
  const address = await link.inputValue();
  await page.getByLabel('Only to watch').check();
  await expect(link).toBeHidden();
  await page.getByLabel('Only to watch').uncheck();
  await page.getByLabel('Player', { exact: true }).selectOption('blue');
  await expect(link).toBeHidden();
  await page.getByLabel('Player', { exact: true }).selectOption('amber');

  const guest = await context.newPage();
  await guest.goto(address);
  await expect(guest.getByRole('navigation')).toBeVisible();
  await harness.button('Revoke', rows.filter({ hasText: 'Ann' })).click();
  await harness.button('Revoke', page.getByRole('dialog')).click();
  await expect(rows).toHaveCount(1);
  await expect(link).toBeHidden();
  await expect(guest.getByText('This token does not open that world.')).toBeVisible();
});

test('the host closes an open offer only on purpose, and nobody is said to have refused', async ({ harness, page, context }) => {
  const scenario = passiveGame('golden-age');
  scenario.players[1].ai = false;
  await harness.serve(scenario);
  await harness.signIn('host');
  const sender = await context.newPage();
  await harness.signIn('amber', sender);
  await harness.button("End the active player's turn").click();
  await expect.poll(async () => (await harness.ask({ get: 'game.clock' })).active).toBe('blue');
  await harness.ask({ do: 'game.end_turn' });

  await harness.ask({ as: 'amber', do: 'diplomacy.propose_peace', opponent: 'blue' });
  await expect(page.getByRole('toolbar')).toContainText('Blue must answer an offer from Amber');
  await expect(harness.button("End the active player's turn")).toBeHidden();
  await harness.button('Answer as Blue').click();
  await expect(page.getByRole('alertdialog')).toBeVisible();
  await harness.button('Close the offer…').click();
  await expect(page.getByRole('dialog')).toContainText('Blue has not answered the offer from Amber');
  expect(await harness.ask({ get: 'diplomacy.offers' })).toHaveLength(1);
  await harness.button('Close the offer').click();
  await expect(harness.button("End the active player's turn")).toBeVisible();
  expect((await harness.ask({ get: 'game.clock' })).active).toBe('amber');
  await harness.button('Log', sender.getByRole('navigation')).click();
  await expect(sender.getByRole('complementary')).toContainText(/host/i);
  await expect(sender.getByRole('complementary')).not.toContainText('refuses');
});

test("sign-in takes a pasted link, and does not follow another server's", async ({ harness, page }) => {
  const other = createServer().listen(0, '127.0.0.1').unref();
  await once(other, 'listening');
  let [contacts, sockets] = [0, 0];
  other.on('connection', () => contacts++);
  page.on('websocket', () => sockets++);
  await harness.serve(quietFords());
  await page.goto(harness.url);
  const field = page.getByLabel('Link or token');
  await field.fill(`${harness.url}/`);
  await expect(page.getByRole('alert')).toContainText('This link has no token.');

  const otherHost = `127.0.0.1:${other.address().port}`;
  await field.fill(`http://${otherHost}/${new URL(harness.links.amber).hash}`);
  await field.press('Enter');
  await expect(page.getByRole('alert')).toContainText(`This link is for another server, ${otherHost}.`);
  expect(sockets).toBe(0);

  await field.fill(`${harness.links.amber}&world=other`);
  await field.press('Enter');
  await expect(page.getByText('This token does not open that world.')).toBeVisible();
  await field.fill(`  ${harness.links.amber}  plays as "amber"`);
  await field.press('Enter');
  await expect(page.getByRole('banner')).toContainText('Amber');
  expect(contacts).toBe(0);
  other.close();
});

test('a game with fewer modules has fewer screens', async ({ harness, page }) => {
  const { players, world } = quietFords();
  await harness.play({ modules: ['world'], players, world });
  await expect(page.getByRole('navigation').getByRole('button')).toHaveText(['Map', 'Armies', 'Log']);
  await expect(harness.region('Goal')).toHaveCount(0);
  await harness.target('Lyubech');
  await harness.button('Reinforce').click();
  await expect(harness.region('On the march')).toContainText('170 soldiers');
});
