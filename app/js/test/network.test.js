// The client against a server and a network that fail.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'warfog/client';
import { SCOUT, TestServer, duel, until } from './harness.js';

async function join(t, options, ...flags) {
  const clients = [];
  t.after(() => clients.forEach((client) => client.close()));
  const server = await TestServer.start(t, duel(), ...flags);
  clients.push(connect({ url: server.url, token: await server.token('red'), ...options }));
  return [server, clients[0]];
}

test('a command whose reply is lost is applied once', async (t) => {
  const [server, red] = await join(t);
  server.fault = 'lose';
  const { march } = await red.command('world.march', SCOUT);
  assert.equal(server.fault, null);
  assert.deepEqual((await red.query('world.marches')).map((it) => it.march), [march]);
});

test('a command that was given up on can be sent again with its id', async (t) => {
  const [server, red] = await join(t, { timeoutMs: 2000, retryForMs: 0 });
  server.fault = 'silence';
  const error = await red.command('world.march', SCOUT).catch((error) => error);
  assert.equal(error.code, 'unreachable');
  server.fault = null;
  await red.command('world.march', SCOUT, { requestId: error.requestId });
  assert.equal((await red.query('world.marches')).length, 1);
});

test('events and the view go on across a cut, silence and a crash', async (t) => {
  const [[server, red], seen] = [await join(t, { timeoutMs: 1000 }), []];
  const follower = await red.follow(({ seq }) => seen.push(seq));
  const [start, watcher] = [follower.position.seq, await red.watch(() => {})];
  const march = () => server.call('POST', 'requests', { as: 'red', do: 'world.march', ...SCOUT });
  server.cut();
  await march();
  await until(() => seen.length === 1);
  server.fault = 'silence';
  await march();
  await until(() => !follower.isConnected && !watcher.isConnected);
  server.fault = null;
  await server.kill();
  const sent = red.command('world.march', SCOUT);
  await server.run();
  await sent;
  await until(() => seen.length === 3 && watcher.view.world.marches.length === 3);
  assert.deepEqual(seen, [start + 1, start + 2, start + 3]);
});

test('a camera that moves in every frame keeps its connection, past the rate limit too', async (t) => {
  const [, red] = await join(t, {}, '--max-rate', '3');
  const watcher = await red.watch(() => {});
  for (let x = 1; x <= 300; x++) {
    watcher.moveTo({ min: [0, 0], max: [x, 0] });
    await sleep(5);
    assert.ok(watcher.isConnected);
  }
  await until(() => watcher.view.intelligence.fog.area.max[0] === 300);
});

test('many requests at once raise no warning, and a socket too many is given up', async (t) => {
  const [[, red], warnings] = [await join(t, { retryForMs: 3000 }, '--max-sockets', '12'), []];
  process.on('warning', (warning) => warnings.push(warning));
  await Promise.all([...Array(30).keys()].map((index) => (index < 12 ? red.follow(() => {}) : red.query('game.clock'))));
  await assert.rejects(red.follow(() => {}), { code: 'unreachable' });
  assert.deepEqual(warnings, []);
});

test('a token that is wrong or revoked is not tried again', async (t) => {
  const [[server, red], errors] = [await join(t), []];
  await assert.rejects(connect({ url: server.url, token: 'wrong' }).follow(() => {}), { code: 'unauthorized' });
  await red.follow(() => {}, { onError: ({ code }) => errors.push(code) });
  await server.call('DELETE', `tokens/${(await server.call('GET', 'tokens'))[0].id}`);
  await until(() => errors.length > 0);
  assert.deepEqual(errors, ['unauthorized']);
});

test('what is not Warfog is named, and waiting can be ended', async (t) => {
  const other = createServer((request, response) => response.writeHead(request.url.startsWith('/down') ? 502 : 200).end('<html>')).listen(0, '127.0.0.1');
  t.after(() => other.close());
  await once(other, 'listening');
  const url = `http://127.0.0.1:${other.address().port}`;
  await assert.rejects(connect({ url, token: 'a' }).query('game.clock'), { code: 'bad_reply' });
  const [client, stop] = [connect({ url: `${url}/down/`, token: 'a' }), new AbortController()];
  const waiting = [client.query('game.clock', {}, { signal: stop.signal }), client.watch(() => {})];
  stop.abort();
  await assert.rejects(waiting[0], { name: 'AbortError' });
  client.close();
  await assert.rejects(waiting[1], { code: 'closed' });
  for (const bad of [{ url: 'game.example.com' }, { token: 'a\n' }, { world: '..' }, { timeoutMs: 0 }]) {
    assert.throws(() => connect({ url, token: 'a', ...bad }), { code: 'bad_request', message: new RegExp(`^${Object.keys(bad)}: `) });
  }
});
