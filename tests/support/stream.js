// A stream client for tests. It holds the server to the protocol's promise as messages arrive.
import assert from 'node:assert/strict';
import { inflateSync } from 'node:zlib';
import WebSocket from 'ws';

/** `path` is under /api/v1, such as `/runs/ID/stream?mode=all`. */
export const streamUrl = (server, path) => `${server.url.replace(/^http/, 'ws')}/api/v1${path}`;

export class Stream {
  messages = [];
  /** The last message of each type. */
  last = {};
  /** Where the steps and snapshots so far have led; undefined until there is a state. */
  position;
  /** How many whole snapshots have come. */
  snapshots = 0;
  /** Of the messages as they came. */
  bytes = 0;
  closeCode;
  fault;
  #nextPart = 1;
  #taken = 0;
  #waiters = new Set();

  /** `keep: false` forgets old messages, and `onText` sees each as sent. The other options are those of `ws`. */
  constructor(url, { keep = true, onText, ...options } = {}) {
    this.keep = keep;
    this.query = new URL(url).searchParams;
    this.socket = new WebSocket(url, { maxPayload: 1 << 20, ...options });
    this.socket.on('message', (data, isBinary) => {
      this.bytes += data.length;
      const text = String(isBinary ? inflateSync(data, { maxOutputLength: 1 << 20 }) : data);
      onText?.(text);
      this.#changed(() => this.#receive(JSON.parse(text)));
    });
    this.socket.on('close', (code) => this.#changed(() => (this.closeCode = code)));
    this.socket.on('error', (error) => {
      if (error.code?.startsWith('WS_ERR')) this.fault ??= error;
    });
  }

  #changed(change) {
    try {
      change();
    } catch (error) {
      this.fault ??= error;
    }
    for (const waiter of this.#waiters) waiter();
  }

  #receive(message) {
    if (message.type === 'hello') this.#greet(message);
    else if (message.type !== 'error') assert.ok(this.last.hello, 'hello comes first');
    if (message.type === 'snapshot' || message.type === 'maze') this.#addPart(message);
    if (message.type === 'rewind') this.position = message.position;
    if (message.type === 'steps') {
      if (this.query.has('lean')) this.#nextPart = 1;
      assert.equal(this.#nextPart, 1, 'no steps come inside a snapshot');
      assert.equal(message.from, this.position, 'steps follow on without a gap');
      assert.equal(message.steps.length, message.to - message.from);
      this.position = message.to;
    }
    this.last[message.type] = message;
    if (this.keep) this.messages.push(message);
  }

  #greet({ trace }) {
    const { query } = this;
    const resumes = !this.last.hello && query.has('from') && query.get('trace') === trace;
    this.position = resumes ? Number(query.get('from')) : undefined;
    if (query.get('mode') === 'all') {
      this.position ??= query.has('trace') ? 0 : Number(query.get('from'));
    }
    this.#nextPart = 1;
  }

  #addPart({ part, parts, position }) {
    if (part !== 1) assert.equal(part, this.#nextPart, 'parts come in order');
    this.#nextPart = part === parts ? 1 : part + 1;
    if (part !== parts) return;
    this.position = position;
    this.snapshots++;
  }

  /** Waits until `condition(stream)` gives something truthy, and returns that. */
  until(condition, timeout = 60_000) {
    return new Promise((resolve, reject) => {
      const end = (settle, value) => {
        clearTimeout(timer);
        this.#waiters.delete(check);
        settle(value);
      };
      const fail = (why) => {
        const { error, playback } = this.last;
        const state = JSON.stringify({ position: this.position, playback, error });
        end(reject, new Error(`${why} while waiting for ${condition}: ${state}`));
      };
      const check = () => {
        const value = !this.fault && condition(this);
        if (this.fault) end(reject, this.fault);
        else if (value) end(resolve, value);
        else if (this.closeCode) fail(`closed with ${this.closeCode}`);
      };
      const timer = setTimeout(() => fail('timed out'), timeout);
      this.#waiters.add(check);
      check();
    });
  }

  /** The first message of that type after the one that `next` last gave. */
  next(type, matches = () => true) {
    return this.until(() => {
      const index = this.messages.findIndex(
        (message, at) => at >= this.#taken && message.type === type && matches(message),
      );
      if (index >= 0) this.#taken = index + 1;
      return this.messages[index];
    });
  }

  reach(position) {
    return this.until(() => this.position === position);
  }

  /** Gives the close code. */
  closed() {
    return this.until(() => this.closeCode);
  }

  all(type) {
    return this.messages.filter((message) => message.type === type);
  }

  /** Every step received, in order. */
  steps() {
    return this.all('steps').flatMap((message) => message.steps);
  }

  send(message) {
    this.socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  }

  close() {
    this.socket.terminate();
  }
}

/** A refused upgrade rejects with an error that has the answer's `status` and `problem`. */
export function openStream(server, path, options) {
  const stream = new Stream(streamUrl(server, path), options);
  return new Promise((resolve, reject) => {
    stream.socket.once('open', () => resolve(stream));
    stream.socket.once('error', reject);
    stream.socket.once('unexpected-response', async (request, response) => {
      const text = Buffer.concat(await response.toArray().catch(() => [])).toString();
      const problem = text.startsWith('{') ? JSON.parse(text) : undefined;
      const { statusCode: status, headers } = response;
      reject(Object.assign(new Error(`${status} ${text}`), { status, headers, problem }));
      request.destroy();
    });
  });
}

/** Makes a run. Gives its document, with `command(changes)` for the host and `watch(query)`. */
export async function startRun(server, body) {
  const made = await server.api('POST', '/runs', body);
  assert.equal(made.status, 201, made.text);
  const { id, host_token: token } = made.json;
  return {
    ...made.json,
    watch: (query = '', options = {}) => openStream(server, `/runs/${id}/stream${query}`, options),
    async command(changes) {
      const headers = { authorization: `Bearer ${token}` };
      const answer = await server.api('PATCH', `/runs/${id}`, changes, headers);
      assert.equal(answer.status, 200, answer.text);
      return answer.json;
    },
  };
}
