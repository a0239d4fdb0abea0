// A new project outside the checkout, with the tarball of `npm pack`.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { HOST_TOKEN, ROOT, TestServer, WARFOG, scratch } from './harness.js';

const PACKAGE = join(ROOT, 'app/js');
const EXAMPLES = [...readFileSync(join(PACKAGE, 'README.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
const TSC = [join(PACKAGE, 'node_modules/.bin/tsc'), '--strict', '--target', 'es2022', '--module', 'nodenext', '--pretty', 'false'];
const ON_WASM = `
  const { Game, builtInScenario } = await import('warfog'), { play } = await import('./play.js');
  const game = await Game.start(await builtInScenario('two-fords'));
  return play(game.player('amber'), game.host);`;
const ON_SERVER = `
  const { connect } = await import('warfog'), { play } = await import('./play.js');
  return play(connect({ url, token }), connect({ url, token: '${HOST_TOKEN}' }));`;

/** Serves a folder, with a page that finds the package by an import map. */
async function serve(t, folder) {
  const page = '<script type="importmap">{"imports": {"warfog": "/node_modules/warfog/src/index.js", "warfog/client": "/node_modules/warfog/src/client.js"}}</script>';
  const site = createServer(({ url }, response) => {
    if (!/\.(js|wasm)$/.test(url)) return response.setHeader('Content-Type', 'text/html').end(page);
    response.setHeader('Content-Type', url.endsWith('.js') ? 'text/javascript' : 'application/wasm').end(readFileSync(join(folder, url)));
  }).listen(0, '127.0.0.1');
  t.after(() => site.close());
  await once(site, 'listening');
  return `http://127.0.0.1:${site.address().port}`;
}

test('a new project', async (t) => {
  const folder = scratch(t);
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' });
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const tarball = run('npm', 'pack', '--silent', '--ignore-scripts', PACKAGE).trim();
  write('package.json', '{"type": "module"}');
  run('npm', 'install', '--silent', '--no-audit', '--no-fund', `./${tarball}`);
  cpSync(join(PACKAGE, 'test/project'), folder, { recursive: true });
  EXAMPLES.forEach((code, index) => write(`example-${index}.ts`, code));
  run(...TSC, 'play.ts', ...EXAMPLES.map((_, index) => `example-${index}.ts`));

  const origin = await serve(t, folder);
  const newGame = async (t) => {
    const server = await TestServer.start(t, 'two-fords', '--allow-origin', origin);
    return { url: server.direct, token: await server.token('amber') };
  };
  const inNode = (code, values = {}) => {
    write('main.js', `Object.assign(globalThis, ${JSON.stringify(values)}); const result = await (async () => { ${code} })(); if (result) console.log(JSON.stringify(result));`);
    return run(process.execPath, 'main.js');
  };
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? run('sh', '-c', 'command -v chromium').trim(), args: ['--disable-gpu', '--disable-quic'] });
  t.after(() => browser.close());
  const inChromium = async (code, values = {}) => {
    const [page, printed, fetched] = [await browser.newPage(), [], []];
    page.on('console', (message) => printed.push(`${message.text()}\n`)).on('request', (request) => fetched.push(request.url()));
    await page.goto(origin);
    const result = await page.evaluate(`Object.assign(globalThis, ${JSON.stringify(values)}), (async () => { ${code} })()`);
    await page.close();
    return { result, printed: printed.join(''), hasEngine: fetched.some((url) => url.includes('/engine')) };
  };

  await t.test("prints what the manual's examples say, in Node and in Chromium", async (t) => {
    assert.equal(EXAMPLES.length, 3);
    for (const [index, code] of EXAMPLES.entries()) {
      const [expected, main] = [[...code.matchAll(/\/\/ prints: (.*\n)/g)].map(([, line]) => line).join(''), `await import('./example-${index}.js')`];
      const values = async () => (code.includes('connect') ? newGame(t) : {});
      assert.equal(inNode(main, await values()), expected);
      assert.equal((await inChromium(main, await values())).printed, expected);
    }
  });

  await t.test('fails to compile each mistake, with the types of a sixth module and of OpenAPI too', async (t) => {
    write('weather.ts', run(`${WARFOG}-weather`, 'schema', 'typescript'));
    write('openapi.json', await (await fetch(`${(await newGame(t)).url}/v1/openapi.json`)).text());
    run(join(PACKAGE, 'node_modules/.bin/openapi-typescript'), 'openapi.json', '--output', 'openapi.ts');
    const errors = spawnSync(TSC[0], [...TSC.slice(1), '--noEmit', 'mistakes.ts'], { cwd: folder, encoding: 'utf8' }).stdout.match(/^\S.*/gm);
    const expected = readFileSync(join(folder, 'mistakes.ts'), 'utf8').split('\n').map((line, index) => [index + 1, line.split('// error: ')[1]]).filter(([, word]) => word);
    assert.equal(errors.length, expected.length, errors.join('\n'));
    expected.forEach(([line, word], index) => assert.match(errors[index], new RegExp(`^mistakes.ts\\(${line},.*${word}`)));
  });

  await t.test('plays one game against a bot in all four ways, and on a server loads no wasm', async (t) => {
    const expected = JSON.parse(inNode(ON_WASM));
    assert.deepEqual([expected.battles, expected.standing, expected.sites], [['pinsk captured'], 'eliminated', 0]);
    assert.deepEqual(await inChromium(ON_WASM), { result: expected, printed: '', hasEngine: true });
    assert.deepEqual(await inChromium(ON_SERVER, await newGame(t)), { result: expected, printed: '', hasEngine: false });
    for (const file of ['engine.js', 'engine_bg.wasm']) rmSync(join(folder, 'node_modules/warfog/built', file));
    assert.deepEqual(JSON.parse(inNode(ON_SERVER, await newGame(t))), expected);
  });
});
