import { expect, quietFords, test } from './harness.js';

const raid = { as: 'blue', do: 'world.march', from: 'tver', to: 'post', purpose: 'attack', troops: { spearman: 1 } };

test('the page outlasts a server that is killed, and an order given meanwhile is carried out once', async ({ harness, page }) => {
  await harness.play(quietFords());
  await harness.target('Rzhev');
  await harness.kill();
  await expect(page.getByText('The connection is lost')).toBeVisible();
  for (let impatient = 0; impatient < 3; impatient++) await harness.button('Recon II').click();
  await harness.restart();
  await expect(harness.region('On the march').getByRole('listitem')).toHaveCount(1);
  await expect(page.getByText('The connection is lost')).toBeHidden();
});

for (const [how, cut] of [['is closed', (socket) => socket.close()], ['falls silent', () => {}]]) {
  test(`a command whose connection ${how} before the reply is applied once`, async ({ harness, page }) => {
    let sent = 0;
    await page.routeWebSocket(/events/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (message.includes('intelligence.recon') && ++sent === 1) server.onMessage(() => cut(socket));
        server.send(message);
      });
    });
    await harness.play(quietFords());
    await harness.target('Rzhev');
    await harness.button('Recon II').click();
    await expect(harness.region('On the march').getByRole('listitem')).toHaveCount(1);
    expect(sent).toBe(2);
    expect(await harness.ask({ as: 'amber', get: 'world.marches' })).toHaveLength(1);
    await harness.tab('Log');
    await expect(harness.panel.getByText('3 soldiers leave for Rzhev')).toHaveCount(1);
  });
}

test('a returning player reads what happened meanwhile, once', async ({ harness, page }) => {
  await harness.play(quietFords());
  await page.goto('about:blank');
  await harness.ask(raid);
  await harness.skip(120);
  await page.goto(harness.url);
  const away = page.getByRole('dialog', { name: 'While you were away' });
  await expect(away).toContainText('Ford Tower holds against Blue');
  await page.keyboard.press('Escape');
  await page.reload();
  await harness.tab('Log');
  await expect(harness.panel).toContainText('Ford Tower holds against Blue');
  await expect(away).toBeHidden();
});

test('another device shows what the player has missed, and not what it has read', async ({ harness, page, browser }) => {
  const readsAll = () => expect.poll(async () => {
    const headers = { Authorization: `Bearer ${harness.links.amber.split('token=')[1]}` };
    const { ok } = await (await fetch(`${harness.url}/v1/worlds/main`, { headers })).json();
    return ok.read_seq === ok.last_seq;
  }).toBe(true);
  await harness.play(quietFords());
  await readsAll();
  await page.goto('about:blank');
  await harness.ask(raid);
  await harness.skip(120);

  const phone = await browser.newPage();
  await phone.goto(harness.links.amber);
  await expect(phone.getByRole('dialog', { name: 'While you were away' })).toContainText('Ford Tower holds against Blue');
  await phone.keyboard.press('Escape');
  await readsAll();
  await phone.close();
  await harness.signIn();
  await harness.tab('Log');
  await expect(harness.panel).toContainText('Ford Tower holds against Blue');
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('a page that was offline during a rollback starts again, though the world has as many events', async ({ harness, page }) => {
  let [isOffline, open] = [false, null];
  await page.routeWebSocket(/events/, (socket) => (isOffline ? socket.close() : (open = socket).connectToServer()));
  const attack = (spearman) => harness.ask({ as: 'amber', do: 'world.march', from: 'kiev', to: 'rzhev', purpose: 'attack', troops: { spearman } });
  await harness.play(quietFords());
  const save = await harness.ask({ get: 'game.save' });
  await attack(7);
  await harness.tab('Log');
  await expect(harness.panel).toContainText('7 soldiers leave');
  isOffline = true;
  await open.close();
  await harness.ask({ do: 'game.load', save });
  await attack(9);
  isOffline = false;
  await expect(harness.panel).toContainText('9 soldiers leave');
  await expect(harness.panel).not.toContainText('7 soldiers leave');
});

test('the page follows a world that the host rolls back', async ({ harness }) => {
  await harness.play(quietFords());
  const save = await harness.ask({ get: 'game.save' });
  await harness.ask(raid);
  await harness.skip(120);
  await harness.tab('Log');
  await expect(harness.panel).toContainText('Ford Tower holds');
  await harness.ask({ do: 'game.load', save });
  await expect(harness.panel).toContainText('Nothing has happened yet.');
});

test('a token leaves the address bar, and a wrong or revoked one leads to the sign-in', async ({ harness, page }) => {
  await harness.serve(quietFords());
  await page.goto(`${harness.url}/#token=wrong`);
  await expect(page.getByText('This token does not open that world.')).toBeVisible();
  expect(page.url()).toBe(`${harness.url}/`);
  const { id, token } = await harness.call('POST', 'tokens', { player: 'amber' });
  await page.getByLabel('Token').fill(token);
  await harness.button('Play').click();
  await expect(page.getByRole('banner')).toContainText('Amber');
  await harness.call('DELETE', `tokens/${id}`);
  await expect(page.getByLabel('Token')).toBeVisible();
});

test('an order given offline says that it is queued, and can be cancelled only until it is sent', async ({ harness, page }) => {
  let [isOffline, isSwallowing] = [false, true];
  await page.routeWebSocket(/events/, (socket) => {
    if (isOffline) return socket.close();
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (!isSwallowing || !message.includes('city-culture.draft')) return server.send(message);
      [isOffline, isSwallowing] = [true, false];
      socket.close();
    });
  });
  const notice = (text) => page.locator('.toast', { hasText: text });
  await harness.play(quietFords());
  await harness.tab('City');
  await harness.button('Draft 12 soldiers').click();
  await harness.button('Draft 12 soldiers', page.getByRole('dialog')).click();
  await expect(notice('Sent, but not confirmed yet. Draft: Kiev')).toBeVisible();
  await expect(harness.button('Cancel')).toBeHidden();

  await page.getByLabel('Choose what to build').selectOption('library');
  await harness.tab('Diplomacy');
  await harness.button('Offer peace').click();
  await expect(notice('Queued until the connection is back')).toHaveText([/Build: Kiev/, /Offer peace: Blue/]);
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await harness.button('Cancel', notice('Offer peace')).click();
  await expect(notice('The order is cancelled')).toBeVisible();
  isOffline = false;
  await expect(notice(/Queued|Sent,/)).toHaveCount(0);
  await expect.poll(() => harness.ask({ as: 'amber', get: 'city-culture.city', city: 'kiev' })).toMatchObject({ population: 5, construction: { building: 'library' } });
  expect(await harness.ask({ as: 'amber', get: 'game.events', kind: 'diplomacy.' })).toEqual([]);
});
