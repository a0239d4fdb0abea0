// The real program, as a command and as a server behind a network that fails on request.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect as dial, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = resolve(import.meta.dirname, '../../..');
export const WARFOG = process.env.WARFOG ?? join(ROOT, 'target/debug/warfog');
export const HOST_TOKEN = 'the-host-token-of-the-npm-package-tests';

export function warfog(...args) {
  return execFileSync(WARFOG, args, { encoding: 'utf8', maxBuffer: 1 << 28 });
}

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'warfog-js-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function until(holds) {
  for (const start = Date.now(); !(await holds()); await sleep(10)) {
    if (Date.now() - start > 60_000) throw new Error(`it never came to ${holds}`);
  }
}

/** Red's town, and a camp five cells away. */
export function duel(rules = {}) {
  const sites = [
    { id: 'kiev', kind: 'settlement', at: [500, 500], owner: 'red', garrison: { spearman: 500 } },
    { id: 'tver', kind: 'castle', at: [15_500, 500], owner: 'blue', garrison: { archer: 50 } },
  ];
  return { players: [{ id: 'red' }, { id: 'blue' }], rules: { world: { patrols_enabled: false }, ...rules }, world: { map: { half_width: 20, half_height: 10 }, sites } };
}

export const SCOUT = { from: 'kiev', to: [8500, 500], purpose: 'scout', troops: { spearman: 1 } };

export class TestServer {
  /** Whether what the server sends is thrown away: once with the connection, or always and in silence. */
  fault = null;
  #sockets = new Set();

  static async start(t, scenario, ...flags) {
    const server = new TestServer();
    server.folder = scratch(t);
    if (typeof scenario === 'object') writeFileSync(join(server.folder, 'a.json'), JSON.stringify(scenario));
    server.args = ['serve', typeof scenario === 'object' ? 'a.json' : scenario, '--paused', '--keep-seed', '--listen', '127.0.0.1:0', ...flags];
    const relay = createServer((socket) => server.#join(socket)).listen(0, '127.0.0.1');
    await Promise.all([server.run(), once(relay, 'listening')]);
    server.url = `http://127.0.0.1:${relay.address().port}`;
    t.after(async () => {
      relay.close();
      await server.kill();
    });
    return server;
  }

  async run() {
    this.process = spawn(WARFOG, [...this.args, '--log', 'error'], { cwd: this.folder, env: { WARFOG_HOST_TOKEN: HOST_TOKEN }, stdio: ['ignore', 'pipe', 'inherit'] });
    const [line] = await once(createInterface(this.process.stdout), 'line');
    this.direct = line.replace('Listening on ', '');
  }

  async kill() {
    this.cut();
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  cut() {
    this.#sockets.forEach((socket) => socket.destroy());
  }

  async call(method, route, body) {
    const headers = { Authorization: `Bearer ${HOST_TOKEN}`, Connection: 'close' };
    const reply = await (await fetch(`${this.direct}/v1/worlds/main/${route}`, { method, headers, body: JSON.stringify(body) })).json();
    if (reply.error) throw new Error(reply.error.message);
    return reply.ok;
  }

  async token(player) {
    return (await this.call('POST', 'tokens', { player })).token;
  }

  #join(client) {
    const server = dial(new URL(this.direct).port, '127.0.0.1');
    for (const [socket, other] of [[client, server], [server, client]]) {
      this.#sockets.add(socket);
      socket.on('error', () => {}).on('close', () => {
        this.#sockets.delete(socket);
        other.end();
      });
    }
    client.pipe(server);
    server.on('data', (bytes) => {
      if (!this.fault) return client.write(bytes);
      if (this.fault === 'silence') return;
      this.fault = null;
      client.destroy();
    });
  }
}
