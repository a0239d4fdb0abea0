import { expect, quietFords, test } from './table.js';

const raid = { as: 'blue', do: 'world.march', from: 'tver', to: 'post', purpose: 'attack', troops: { spearman: 1 } };

test('the page outlasts a server that is killed, and an order given meanwhile is carried out once', async ({ table, page }) => {
  await table.play(quietFords());
  await table.target('Rzhev');
  await table.kill();
  await expect(page.getByText('The connection is lost')).toBeVisible();
  for (let impatient = 0; impatient < 3; impatient++) await table.button('Recon II').click();
  await table.restart();
  await expect(table.region('On the march').getByRole('listitem')).toHaveCount(1);
  await expect(page.getByText('The connection is lost')).toBeHidden();
});

for (const [how, cut] of [['is closed', (socket) => socket.close()], ['falls silent', () => {}]]) {
  test(`a command whose connection ${how} before the reply is applied once`, async ({ table, page }) => {
    let sent = 0;
    await page.routeWebSocket(/events/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (message.includes('intelligence.recon') && ++sent === 1) server.onMessage(() => cut(socket));
        server.send(message);
      });
    });
    await table.play(quietFords());
    await table.target('Rzhev');
    await table.button('Recon II').click();
    await expect(table.region('On the march').getByRole('listitem')).toHaveCount(1);
    expect(sent).toBe(2);
    expect(await table.ask({ as: 'amber', get: 'world.marches' })).toHaveLength(1);
    await table.tab('Log');
    await expect(table.panel.getByText('3 soldiers leave for Rzhev')).toHaveCount(1);
  });
}

test('a returning player reads what happened meanwhile, once', async ({ table, page }) => {
  await table.play(quietFords());
  await page.goto('about:blank');
  await table.ask(raid);
  await table.skip(120);
  await page.goto(table.url);
  const away = page.getByRole('dialog', { name: 'While you were away' });
  await expect(away).toContainText(/Ford Tower holds against Blue.*An army is spotted/);
  await page.keyboard.press('Escape');
  await page.reload();
  await table.tab('Log');
  await expect(table.panel).toContainText('Ford Tower holds against Blue');
  await expect(away).toBeHidden();
});

test('the page follows a world that the host rolls back', async ({ table }) => {
  await table.play(quietFords());
  const save = await table.ask({ get: 'game.save' });
  await table.ask(raid);
  await table.skip(120);
  await table.tab('Log');
  await expect(table.panel).toContainText('Ford Tower holds');
  await table.ask({ do: 'game.load', save });
  await expect(table.panel).toContainText('Nothing has happened yet.');
});

test('a token leaves the address bar, and a wrong or revoked one leads to the sign-in', async ({ table, page }) => {
  await table.serve(quietFords());
  await page.goto(`${table.url}/#token=wrong`);
  await expect(page.getByText('This token does not open that world.')).toBeVisible();
  expect(page.url()).toBe(`${table.url}/`);
  const { id, token } = await table.call('POST', 'tokens', { player: 'amber' });
  await page.getByLabel('Token').fill(token);
  await table.button('Play').click();
  await expect(page.getByRole('banner')).toContainText('Amber');
  await table.call('DELETE', `tokens/${id}`);
  await expect(page.getByLabel('Token')).toBeVisible();
});
