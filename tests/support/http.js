// Helpers for the tests of the HTTP side.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { call, eventually, startServer } from './server.js';

/** The only way from its start to its goal costs 13. */
export const SMALL_MAZE = {
  width: 3,
  height: 2,
  walls: ['d53', 'd56'],
  terrain: ['111', '191'],
  start: [0, 0],
  goals: [[0, 1]],
};

/** A server that stops, and must do so cleanly, when the test ends. */
export async function serverFor(t, ...args) {
  const server = await startServer({ args: args.map(String) });
  t.after(async () => assert.equal(await server.stop(), 0));
  return server;
}

export function assertProblem(answer, status, detail) {
  assert.equal(answer.status, status, answer.text.slice(0, 300));
  assert.equal(answer.headers.get('content-type'), 'application/problem+json');
  assert.equal(answer.json.status, status);
  assert.match(answer.json.detail, detail);
  const retryable = [429, 503, 507].includes(status);
  assert.equal(Number(answer.headers.get('retry-after')) >= 1, retryable);
}

export function assertOk(answer, status = 200) {
  assert.equal(answer.status, status, answer.text.slice(0, 300));
  return answer.json;
}

/** A paused run. `patch(body)` sends a command as its host. */
export async function makeRun(server, body = {}, headers = {}) {
  const whole = { maze: { width: 8, height: 8, seed: 1 }, playback: { paused: true }, ...body };
  const run = assertOk(await server.api('POST', '/runs', whole, headers), 201);
  const host = { Authorization: `Bearer ${run.host_token}` };
  const path = `/runs/${run.id}`;
  return { ...run, path, patch: (change, via = server) => via.api('PATCH', path, change, host) };
}

/** One figure of /metrics, named with its labels. */
export async function metric(server, name) {
  const { text } = await call(`${server.url}/metrics`);
  const line = text.split('\n').find((each) => each.startsWith(`${name} `));
  assert.ok(line, `/metrics has no ${name}`);
  return Number(line.slice(name.length));
}

/** A bare connection, for requests that fetch will not make. */
export async function rawConnection(server, text = '') {
  const { hostname, port } = new URL(server.url);
  const socket = connect(port, hostname);
  await once(socket, 'connect');
  let received = '';
  socket.on('data', (chunk) => (received += chunk));
  socket.on('error', () => {});
  socket.write(text);
  return {
    socket,
    received: () => received,
    until: (pattern) => eventually(() => pattern.exec(received), `${pattern} on the socket`),
    closed: () => eventually(() => socket.closed),
  };
}

export const head = (line, ...headers) =>
  [`${line} HTTP/1.1`, 'Host: localhost', ...headers, '', ''].join('\r\n');

/** With `--workers 1` and these, ENDLESS keeps the only worker for far longer than a test. */
export const ONE_TIRELESS_WORKER = ['--workers', '1', '--max-work', '1000000000000'];
export const ENDLESS = '/solve?generator=aldous-broder&width=1&height=65000&seed=1';

/** Sends endless requests until one runs and `waiting` are queued. */
export async function occupyWorker(server, waiting) {
  for (let sent = 0; sent <= waiting; sent++) {
    const before = await metric(server, 'process_cpu_seconds_total');
    await rawConnection(server, head(`GET /api/v1${ENDLESS}`));
    await eventually(async () => {
      const started = sent > 0 || (await metric(server, 'process_cpu_seconds_total')) > before + 0.1;
      return started && (await metric(server, 'mazecast_queued_jobs{queue="heavy"}')) === sent;
    });
  }
}
