// The package in Node, which cannot fetch a file, and before version 22 has no WebSocket.

import { readFile } from 'node:fs/promises';
import NodeWebSocket from 'ws';
import { platform } from './platform.js';

platform.readWasm = () => readFile(new URL('../built/engine_bg.wasm', import.meta.url));
platform.openSocket = (url) => /** @type {any} */ (new NodeWebSocket(url));

export * from './index.js';
