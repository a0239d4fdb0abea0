// The static site of `app/js/build-site`, served under a path as a host of pages would.

import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { test as base } from './harness.js';

const SITE = process.env.WARFOG_SITE ?? resolve(import.meta.dirname, '../../../../target/site');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml', '.wasm': 'application/wasm' };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const server = createServer(({ url }, response) => {
      const path = join(SITE, url.replace(/^\/games\/warfog\//, '') || 'index.html');
      createReadStream(path).on('error', () => response.writeHead(404).end()).pipe(response.setHeader('Content-Type', TYPES[extname(path)] ?? 'text/plain'));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    await use(`http://127.0.0.1:${server.address().port}/games/warfog/`);
    server.close();
  },
});
