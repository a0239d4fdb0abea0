// What a game in this process and a server must do alike.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, connect, fogBytes } from 'warfog';
import { HOST_TOKEN, SCOUT, TestServer, duel, until } from './harness.js';

const WAYS = {
  async wasm(t, scenario) {
    const game = await Game.start(scenario);
    t.after(() => game.close());
    return { red: game.player('red'), host: game.host };
  },
  async server(t, scenario) {
    const clients = {};
    t.after(() => Object.values(clients).forEach((client) => client.close()));
    const server = await TestServer.start(t, scenario);
    return Object.assign(clients, { red: connect({ url: server.url, token: await server.token('red') }), host: connect({ url: server.url, token: HOST_TOKEN }) });
  },
};

for (const [way, open] of Object.entries(WAYS)) {
  test(`${way}: a refusal has its code, and no argument makes a player somebody else`, async (t) => {
    const { red } = await open(t, duel());
    await assert.rejects(red.command('world.march', { ...SCOUT, troops: { spearman: 501 } }), { name: 'WarfogError', code: 'not_enough_troops' });
    await assert.rejects(red.command('world.march', { ...SCOUT, trops: {} }), { code: 'bad_request', message: /trops/ });
    await assert.rejects(red.query('game.save', { as: 'host' }), { code: 'forbidden' });
    for (const after of [1, { seq: -1, history: 0 }]) await assert.rejects(red.follow(() => {}, { after }), { message: /^after: / });
    red.close();
    await assert.rejects(red.query('game.clock'), { code: 'closed' });
    await assert.rejects(red.follow(() => {}), { code: 'closed' });
  });

  test(`${way}: fog is the view's, byte for byte, and off the map too`, async (t) => {
    const { red, host } = await open(t, duel());
    await red.command('world.march', SCOUT);
    await host.command('game.advance', { by_ms: 900_000 });
    const whole = await red.fog();
    assert.deepEqual([whole.width, whole.height, [...new Set(whole.bytes)].sort()], [40, 20, [0, 128, 255]]);
    assert.deepEqual(whole, fogBytes((await red.query('game.view')).intelligence.fog));
    const area = { min: [-1, -12], max: [30, 0] };
    assert.deepEqual(await red.fog(area), fogBytes(await red.query('intelligence.fog', { area })));
    await assert.rejects(red.fog({ min: [1, 1], max: [0, 0] }), { code: 'bad_request' });
  });

  test(`${way}: events start from now, go on from a position, and say when some are gone`, async (t) => {
    const { red } = await open(t, duel({ game: { inbox_size: 10 } }));
    const march = async (times) => {
      while (times--) await red.command('world.march', SCOUT);
    };
    await march(1);
    const [start, seen] = [(await red.query('game.view')).game.last_seq, []];
    const first = await red.follow(({ seq }) => seen.push(seq - start));
    await march(2);
    await until(() => seen.length === 2);
    first.stop();
    await march(2);
    const second = await red.follow(({ seq }) => seen.push(seq - start), { after: first.position });
    await until(() => seen.length === 4);
    second.stop();
    await march(11);
    await red.follow(({ seq }) => seen.push(seq - start), { after: second.position, onReset: () => seen.push('reset') });
    await march(1);
    await until(() => seen.length === 6);
    assert.deepEqual(seen, [1, 2, 3, 4, 'reset', 16]);
  });

  test(`${way}: a watched view follows commands, time, the camera and a load`, async (t) => {
    const { red, host } = await open(t, duel());
    const [save, news] = [await host.query('game.save'), []];
    const area = { min: [0, 0], max: [3, 3] };
    const watcher = await red.watch(() => {}, { area, onError: ({ code }) => news.push(code) });
    await red.follow(() => {}, { onReset: () => news.push('reset') });
    const isCurrent = async () => {
      const view = await red.query('game.view', { area });
      await until(() => watcher.view.game.time_ms === view.game.time_ms && watcher.view.intelligence.fog.area.max[0] === area.max[0]);
      assert.deepEqual(watcher.view, view);
    };
    await red.command('world.march', SCOUT);
    await host.command('game.advance', { by_ms: 60_000 });
    await isCurrent();
    for (area.max[0] = 4; area.max[0] < 200; area.max[0]++) watcher.moveTo(area);
    watcher.moveTo(area);
    await isCurrent();
    area.max[0] = 9;
    watcher.moveTo(area);
    await isCurrent();
    await host.command('game.load', { save });
    await isCurrent();
    await until(() => news.length === 1);
    assert.throws(() => watcher.view.world.sites.pop(), TypeError);
    watcher.moveTo({ min: [1, 1], max: [0, 0] });
    await until(() => news.length === 2);
    assert.deepEqual(news, ['reset', 'bad_request']);
    await assert.rejects(red.watch(() => {}, { area: { min: [1, 1], max: [0, 0] } }), { code: 'bad_request' });
  });

  test(`${way}: a removed player's subscriptions end with an error`, async (t) => {
    const [{ red, host }, errors] = [await open(t, duel()), []];
    await red.watch(() => {}, { onError: (error) => errors.push(error) });
    await red.follow(() => {}, { onError: (error) => errors.push(error) });
    await host.command('game.remove_player', { player: 'red' });
    await until(() => errors.length === 2);
  });
}
