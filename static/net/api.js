import { remembered } from './storage.js';

/** Where the page is served from, which under a proxy may be a sub-path. */
export const ROOT = new URL(document.baseURI);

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

/** A read may be a long computation. A write is one only after its body has been sent. */
const READ_MS = 60000;
const WRITE_MS = 15000;
const SLOWEST_BYTES_PER_MS = 20;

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
 * @property {number} [patience] the milliseconds that the answer may take to begin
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
export async function call(path, request = {}) {
  const response = await send(path, request);
  return within(request.patience ?? READ_MS, response.json());
}

/** @param {string} path @param {Request} request */
function sendOnce(path, { method = 'GET', body, token, patience }) {
  const headers = new Headers();
  const key = apiKey.get();
  if (key && method !== 'GET') headers.set('X-API-Key', key);
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const bytes = body && new Blob([body instanceof Blob ? body : JSON.stringify(body)]);
  const ms = patience ?? (bytes ? WRITE_MS + bytes.size / SLOWEST_BYTES_PER_MS : READ_MS);
  const request = new AbortController();
  const answer = fetch(apiUrl(path), { method, headers, body: bytes, signal: request.signal });
  return within(ms, answer, () => request.abort());
}

/**
 * Turns a transfer that fails or hangs into a Problem.
 * @template T @param {number} ms @param {Promise<T>} transfer @returns {Promise<T>}
 */
function within(ms, transfer, abandon = () => {}) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Problem(0, 'The server did not answer in time.'));
      abandon();
    }, ms);
    transfer
      .then(resolve, () => reject(new Problem(0, 'The server cannot be reached.')))
      .finally(() => clearTimeout(timer));
  });
}
