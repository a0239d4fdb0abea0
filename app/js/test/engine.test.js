// The engine as WebAssembly, against the same engine as native code.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { FogMap, Game, Replay, builtInScenario } from 'warfog';
import { SCOUT, WARFOG, duel, scratch, warfog } from './harness.js';

/** Plays a script, and gives the hash at its end. */
async function play({ script, ...scenario }) {
  const game = await Game.start(scenario);
  for (const { as, do: command, get: query, expect_error, ...args } of script) {
    delete args.expect;
    const send = async () => {
      const client = as === 'host' ? game.host : game.player(as);
      await (command ? client.command(command, args) : client.query(query, args));
    };
    await (expect_error ? assert.rejects(send, { name: 'WarfogError' }) : send());
  }
  const { hash } = await game.host.query('game.hash');
  game.close();
  return hash;
}

test('the built-in games have the native hashes, when bots play them on', async (t) => {
  const path = join(scratch(t), 'scenario.json');
  for (const name of ['border-watch', 'two-fords', 'golden-age', 'four-winds']) {
    const { script, ...scenario } = await builtInScenario(name);
    const step = scenario.rules?.game?.pacing === 'turns' ? { as: 'host', do: 'game.end_turn' } : { as: 'host', do: 'game.advance', by_ms: 20_000 };
    const bots = scenario.players.map(({ id }) => ({ as: 'host', do: 'game.set_bot', player: id, bot: 'hard' }));
    const requests = [...script.filter((it) => it.do && !it.expect_error).map((it) => ({ ...it, expect: undefined })), ...bots, ...Array(10).fill(step)];
    writeFileSync(path, JSON.stringify(scenario));
    const input = [...requests, { as: 'host', get: 'game.hash' }].map((it) => JSON.stringify(it)).join('\n');
    const native = JSON.parse(execFileSync(WARFOG, ['pipe', path], { input, encoding: 'utf8' }).trim().split('\n').at(-1)).ok.hash;
    assert.equal(await play({ ...scenario, script: requests }), native, name);
  }
});

test('the games of 50 simulated seeds have the native hashes', async (t) => {
  const folder = scratch(t);
  execFileSync(process.env.WARFOG_RELEASE ?? WARFOG, ['simulate', '--seeds', '50', '--keep', folder, '--failures', folder]);
  const files = readdirSync(folder);
  assert.equal(files.length, 150);
  for (const file of files) {
    const scenario = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    assert.equal(await play(scenario), scenario.script.at(-1).expect.hash, file);
  }
});

test('a recording goes on after a load, replays natively, and shows each moment as it was', async (t) => {
  // Past this limit, one long advance is not the same as many short ones.
  let game = await Game.start(duel({ intelligence: { catch_up_limit_ms: 200_000 } }));
  const views = new Map();
  game.record();
  for (let minute = 1; minute <= 12; minute++) {
    await game.host.command('game.advance', { by_ms: 60_000 });
    if (minute % 5 === 1) await game.player('red').command('world.march', SCOUT);
    await assert.rejects(game.player('blue').command('world.march', SCOUT));
    views.set(minute * 60_000, await game.player('red').query('game.view'));
    if (minute !== 6) continue;
    const earlier = game.recording();
    game = await Game.load(game.save());
    game.record(earlier);
  }
  for (let i = 0; i < 600; i++) await game.host.command('game.advance', { by_ms: 1000 });
  const [path, recording] = [join(scratch(t), 'game.log'), game.recording()];
  assert.ok(recording.split('\n').length < 25);
  writeFileSync(path, recording);
  assert.match(warfog('replay', path), new RegExp((await game.host.query('game.hash')).hash));

  const replay = await Replay.open(recording);
  assert.equal(replay.outline.length_ms, 1_320_000);
  for (const [time, view] of [...views, ...[...views].reverse()]) assert.deepEqual(replay.query(time, 'red', 'game.view'), view);
  assert.equal(replay.outline.difference, null);
  const changed = await Replay.open(recording.replace('"spearman":1}', '"spearman":2}'));
  assert.match(changed.outline.difference.message, /^line 3: this build plays it otherwise/);
  await assert.rejects(Replay.open(recording.slice(0, -9)), { code: 'bad_request', message: /^line \d+: / });
});

test('bad input names its place, and the engine goes on', async () => {
  await assert.rejects(Game.start({ players: [{ id: 'red', bot: 'nrmal' }] }), { code: 'bad_request', message: /players\[0\].bot.*"normal"/ });
  for (const bad of ['{', '', null, undefined, 7]) await assert.rejects(Game.start(bad), { code: 'bad_request' });
  await assert.rejects(Game.load('{}'), { code: 'bad_save' });
  await assert.rejects(Game.load({}), { message: /^save: / });
  await assert.rejects(builtInScenario('two-ford'), { message: /"two-fords"/ });
  const game = await Game.start(duel());
  assert.throws(() => game.player('green'), { code: 'not_found' });
  assert.throws(() => game.player('host'), { name: 'WarfogError' });
  await assert.rejects(game.host.fog({ min: [-2e9, -2e9], max: [2e9, 2e9] }), { name: 'WarfogError' });
  const watcher = await game.host.watch(() => {});
  game.close();
  assert.equal(watcher.isConnected, false);
  await assert.rejects(game.host.query('game.clock'), { code: 'closed' });
});

test('a fog map has heights, changes, grids and saves, and refuses what is no number', async () => {
  const map = await FogMap.create({ min: [0, 0], max: [31, 31] }, { wrap: 'x' });
  map.setBlocks({ min: [2, 0], max: [2, 31] }, 1);
  map.update(3, [{ at: [500.4, 10_500], radius: 4000 }]);
  assert.deepEqual([[30, 10], [3, 10]].map((cell) => map.visibility(3, cell)), ['observed', 'unexplored']);
  map.update(3, [{ at: [500, 10_500], radius: 4000, elevation: 1 }]);
  assert.ok(map.changedCells(3).some(({ cell, visibility }) => `${cell} ${visibility}` === '3,10 observed'));
  map.update(3, []);
  assert.deepEqual([...(await FogMap.load(map.save())).fog(3, { min: [3, 10], max: [5, 10] }).bytes], [128, 128, 0]);
  for (const source of [{ at: [NaN, 0], radius: 1 }, { at: [0, 0], radius: -1 }, { at: [2 ** 32, 0], radius: 1 }, { radius: 1 }]) {
    assert.throws(() => map.update(3, [source]), { code: 'bad_request' });
  }
  await assert.rejects(FogMap.create({ min: [0, 0], max: [9999, 0] }), { code: 'bad_request' });
  await assert.rejects(FogMap.create({ min: [0, 0], max: [9, 9] }, { shape: 'hex' }), { message: /^shape: / });
  await assert.rejects(FogMap.load(new Uint8Array(3)), { code: 'bad_request' });
});
