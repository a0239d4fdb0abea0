// A real server for each test, with a host that moves the clock and a browser at a player's seat.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect } from '@playwright/test';

export { expect };

const ROOT = resolve(import.meta.dirname, '../../../..');
export const WARFOG = process.env.WARFOG ?? join(ROOT, 'target/debug/warfog');

/** A game of the first release, whose opponent and soldiers never move. */
export function passiveGame(name) {
  return JSON.parse(readFileSync(join(ROOT, `tests/fixtures/547dc5b/scenarios/${name}.json`), 'utf8'));
}

/** The real-time game, without the patrols that would show on the map. */
export function quietFords() {
  const scenario = passiveGame('two-fords');
  scenario.rules.world.patrols_enabled = false;
  return scenario;
}

/** Options for `test.use`. */
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

class Harness {
  folder = mkdtempSync(join(tmpdir(), 'warfog-web-'));
  links = {};

  constructor(page) {
    this.page = page;
  }

  /** Serves a scenario, or a built-in one by name. */
  async serve(scenario, flags = ['--paused']) {
    if (typeof scenario === 'object') writeFileSync(join(this.folder, 'scenario.json'), JSON.stringify(scenario));
    const which = typeof scenario === 'object' ? ['scenario.json'] : scenario ? [scenario] : [];
    for await (const line of this.#spawn([...which, ...flags, '--keep-seed', '--listen', '127.0.0.1:0'])) {
      this.url ??= line.match(/^Listening on (.*)/)?.[1];
      const [, link, player] = line.match(/(http\S+#token=\S+) +(?:plays as "(.*)")?/) ?? [];
      if (link) this.links[player ?? 'host'] = link;
      if (line.includes('openapi.json')) return;
    }
    throw new Error(`the server did not start: ${this.log}`);
  }

  /** Opens the link that the server has printed. */
  async signIn(player = 'amber', page = this.page) {
    await page.goto(this.links[player]);
    await expect(page.getByRole('navigation')).toBeVisible();
  }

  async play(scenario, flags) {
    await this.serve(scenario, flags);
    await this.signIn();
  }

  async kill() {
    if (this.server?.kill('SIGKILL')) await once(this.server, 'exit');
  }

  async restart() {
    for await (const line of this.#spawn(['--listen', new URL(this.url).host])) return line;
    throw new Error(`the server did not restart: ${this.log}`);
  }

  #spawn(args) {
    this.server = spawn(WARFOG, ['serve', ...args], { cwd: this.folder, env: {} });
    this.server.stderr.on('data', (text) => (this.log = (this.log ?? '') + text));
    return createInterface(this.server.stdout);
  }

  async call(method, route, body) {
    const headers = { Authorization: `Bearer ${this.links.host.split('token=')[1]}`, Connection: 'close' };
    const reply = await (await fetch(`${this.url}/v1/worlds/main/${route}`, { method, headers, body: JSON.stringify(body) })).json();
    expect(reply.error, JSON.stringify(body)).toBeUndefined();
    return reply.ok;
  }

  /** A request with the host's token. */
  ask(request) {
    return this.call('POST', 'requests', request);
  }

  skip(seconds) {
    return this.ask({ do: 'game.advance', by_ms: seconds * 1000 });
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  region(name) {
    return this.page.getByRole('region', { name, exact: true });
  }

  get panel() {
    return this.page.getByRole('complementary');
  }

  tab(name) {
    return this.button(name, this.page.getByRole('navigation')).click();
  }

  async target(name) {
    await this.tab('Map');
    await this.panel.getByRole('button', { name }).click();
  }

  async endTurn() {
    const { turn } = await this.ask({ get: 'game.clock' });
    await this.button('End turn').click();
    await expect(this.page.getByText(`Turn ${turn + 1}`, { exact: true })).toBeVisible();
  }

  /** The labels of the map's last frame, each with `text`, its centre `x` and `y`, and its `width`. */
  labels() {
    return this.page.evaluate(() => window.labels);
  }

  /** Waits for a label that starts with this text, until it stands still. */
  async label(start) {
    const find = async () => (await this.labels()).find(({ text }) => text.startsWith(start));
    let label;
    await expect(async () => {
      label = await find();
      await this.drawn();
      expect(await find(), `the label ${start}`).toEqual(label ?? 'any');
    }).toPass({ intervals: [50], timeout: 30_000 });
    return label;
  }

  /** Resolves once the map has drawn what it was last asked to. */
  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** The mean colour of the map around a point. */
  colourAt(x, y, reach = 3) {
    return this.page.evaluate(([x, y, reach]) => {
      const { data } = document.querySelector('canvas.map').getContext('2d').getImageData(x - reach, y - reach, 2 * reach, 2 * reach);
      return [0, 1, 2].map((channel) => data.filter((_, index) => index % 4 === channel).reduce((a, b) => a + b) / (data.length / 4));
    }, [x, y, reach]);
  }

  /** Puts fingers on the page at the first list of points, moves them through the others, and lifts them. */
  async touch(first, ...moves) {
    this.device ??= await this.page.context().newCDPSession(this.page);
    for (const [type, points] of [['touchStart', first], ...moves.map((to) => ['touchMove', to]), ['touchEnd', []]]) {
      await this.device.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    }
  }

  async texts() {
    return (await this.labels()).map(({ text }) => text);
  }
}

/** Notes the text that each frame of the map draws. */
function recordLabels() {
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  window.labels = [];
  CanvasRenderingContext2D.prototype.fillRect = function (...args) {
    if (this.canvas.className === 'map') window.labels = [];
    fillRect.apply(this, args);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    window.labels.push({ text, x, y, width: this.measureText(text).width });
    fillText.call(this, text, x, y, ...rest);
  };
}

export const test = base.extend({
  harness: async ({ page, context }, use) => {
    const [harness, errors] = [new Harness(page), []];
    context.on('weberror', (error) => errors.push(error.error().stack));
    context.on('console', (message) => /Content Security|Trusted/.test(message.text()) && errors.push(message.text()));
    await context.addInitScript(recordLabels);
    // For work on the client, without building the server again after each change.
    if (process.env.WARFOG_WEB_FROM_DISK) {
      await context.route('**/client/**', (route) =>
        route.fulfill({ path: join(import.meta.dirname, '../public', route.request().url().split('/client/')[1]) }));
    }
    await use(harness);
    await harness.kill();
    rmSync(harness.folder, { recursive: true });
    expect(errors).toEqual([]);
  },
});
