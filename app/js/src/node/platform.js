// Node cannot fetch a file, and before version 22 has no WebSocket.

import { readFile } from 'node:fs/promises';
import NodeWebSocket from 'ws';
import { platform } from '../platform.js';

platform.readWasm = (url) => readFile(url);
platform.openSocket = (url) => /** @type {any} */ (new NodeWebSocket(url));
// `close` would keep the process alive for 30 s if the network is silent.
platform.closeSocket = (socket) => /** @type {any} */ (socket).terminate();
platform.hint = '';
