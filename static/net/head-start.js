// The first socket's handshake takes two round trips, which early.js spends while the rest of the
// page is still on its way. The two are bundled apart, and meet in one global.

import { queryText } from '../model/spec.js';

/** The most steps that the server lets a page undo by itself. */
const HISTORY = 1000;

/** @typedef {{socket: WebSocket, received: (string | ArrayBuffer)[]}} Dialled */

/** @type {{mazecastStart?: {seed?: string, dialled?: Dialled}}} */
const globals = /** @type {any} */ (globalThis);
/** `seed` is that of a bare `/`, if early.js has drawn it. */
export const headStart = (globals.mazecastStart ??= {});

/** @param {string | undefined} runId @param {URLSearchParams} query */
export function streamPath(runId, query) {
  const wishes = `lean=true&history=${HISTORY}`;
  const packed = 'DecompressionStream' in globalThis && 'compress=deflate';
  const text = [queryText(query), wishes, packed].filter(Boolean).join('&');
  return `${runId ? `runs/${runId}/` : ''}stream?${text}`;
}

/** Opens a socket, or takes over the one that is open already. @param {URL} url @returns {Dialled} */
export function dial(url) {
  const address = url.href.replace(/^http/, 'ws');
  const early = headStart.dialled;
  headStart.dialled = undefined;
  if (early?.socket.url === address && early.socket.readyState <= WebSocket.OPEN) return early;
  early?.socket.close();
  const socket = new WebSocket(address);
  /** @type {Dialled['received']} */
  const received = [];
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => received.push(data);
  return { socket, received };
}
