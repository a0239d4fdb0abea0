// What differs between browsers and Node. These are the browser's ways, and node.js replaces them.

/** @type {{readWasm: () => Promise<Response | BufferSource>, openSocket: (url: URL) => WebSocket}} */
export const platform = {
  readWasm: () => fetch(new URL('../built/engine_bg.wasm', import.meta.url)),
  openSocket: (url) => new WebSocket(url),
};
