// The page of `warfog view`.

import { patch } from '../ui/dom.js';
import { ReplayPage } from './page.js';

const root = /** @type {HTMLElement} */ (document.getElementById('app'));
const headers = { Authorization: `Bearer ${new URLSearchParams(location.hash.slice(1)).get('token')}` };

const page = new ReplayPage(async (query) => {
  try {
    return await (await fetch('query', { method: 'POST', headers, body: JSON.stringify(query) })).json();
  } catch (error) {
    return { error: { code: 'offline', message: String(error) } };
  }
}, () => queueMicrotask(() => patch(root, page.render())));
