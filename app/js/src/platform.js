// What differs between browsers and Node. These are the browser's ways, and node/platform.js replaces them.

export const platform = {
  /** @type {(url: URL) => Promise<Response | BufferSource>} */
  readWasm: (url) => fetch(url),
  /** @type {(url: URL) => WebSocket} */
  openSocket: (url) => new WebSocket(url),
  /** @type {(socket: WebSocket) => void} */
  closeSocket: (socket) => socket.close(),
  /** A browser does not tell a page that the server has refused its origin. */
  hint: "; is the server up, and this page's origin in its --allow-origin?",
};
