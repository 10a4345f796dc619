import { remembered } from './storage.js';

/** Where the page is served from, which under a proxy may be a sub-path. */
export const ROOT = new URL('../../', import.meta.url);

/** @param {string} path */
export const apiUrl = (path) => new URL(`api/v1/${path}`, ROOT);

/** A refusal, in the server's words. Its status is 0 if there was no answer. */
export class Problem extends Error {
  /** @param {number} status @param {string} detail @param {string} [code] */
  constructor(status, detail, code) {
    super(detail);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

const apiKey = remembered('api-key');

/** @type {(reason: string) => Promise<string | null>} */
let askForKey = async () => null;

/** @param {typeof askForKey} ask resolves with a key, or null if the user has none */
export function whenKeyIsNeeded(ask) {
  askForKey = ask;
}

/**
 * @typedef {object} Request
 * @property {string} [method]
 * @property {object | Blob} [body]
 * @property {string} [token] a run's host token
 */

/** Resolves with a successful response, or throws a Problem. @param {string} path @param {Request} [request] */
export async function send(path, request = {}) {
  for (;;) {
    const response = await sendOnce(path, request);
    if (response.ok) return response;
    const answer = await response.json().catch(() => ({}));
    const problem = new Problem(
      response.status,
      answer.detail ?? `The server answered with status ${response.status}.`,
      answer.code,
    );
    const key = problem.code === 'api_key' ? await askForKey(problem.message) : null;
    if (!key) throw problem;
    apiKey.set(key);
  }
}

/** @param {string} path @param {Request} [request] @returns {Promise<any>} */
export async function call(path, request) {
  return (await send(path, request)).json();
}

/** @param {string} path @param {Request} request */
async function sendOnce(path, { method = 'GET', body, token }) {
  const headers = new Headers();
  const key = apiKey.get();
  if (key && method !== 'GET') headers.set('X-API-Key', key);
  if (token) headers.set('Authorization', `Bearer ${token}`);
  try {
    const bytes = body instanceof Blob ? body : JSON.stringify(body);
    return await fetch(apiUrl(path), { method, headers, body: bytes });
  } catch {
    throw new Problem(0, 'The server cannot be reached.');
  }
}
