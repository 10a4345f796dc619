// Websocket frames as clients really send them, and the stream's compressed form.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, head, rawConnection, serverFor } from '../support/http.js';
import { eventually } from '../support/server.js';
import { openStream } from '../support/stream.js';

const KEY = 'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==';
const UPGRADE = ['Connection: Upgrade', 'Upgrade: websocket', 'Sec-WebSocket-Version: 13', KEY];

/** Sends one frame with a mask of zeros, and gives the bytes that come after the first snapshot. */
async function answerTo(server, opcode, payload) {
  const client = await rawConnection(server, head('GET /api/v1/stream?width=2&height=2&paused=1', ...UPGRADE));
  await client.until(/"last_step":\[\]\}$/);
  const chunks = [];
  client.socket.on('data', (chunk) => chunks.push(chunk));
  client.socket.write(Buffer.from([0x80 | opcode, 0x80 | payload.length, 0, 0, 0, 0, ...payload]));
  await eventually(() => chunks.length || client.socket.closed);
  client.socket.destroy();
  return [...Buffer.concat(chunks)];
}

test('text that ends inside a character closes with 1007, and half a close code is not echoed', async (t) => {
  const server = await serverFor(t);
  const closeWith = (code) => [0x88, 2, code >> 8, code & 0xff];
  const cutShort = await answerTo(server, 1, [0x22, 0xe2, 0x82]);
  assert.deepEqual([cutShort[0], ...cutShort.slice(2, 4)], [0x88, 1007 >> 8, 1007 & 0xff]);
  assert.deepEqual(await answerTo(server, 8, [3, 0xe8]), closeWith(1000));
  assert.deepEqual(await answerTo(server, 8, [3]), []);
});

test('a ping message is answered with a pong', async (t) => {
  const viewer = await openStream(await serverFor(t), '/stream?paused=1');
  viewer.send({ type: 'ping' });
  assert.deepEqual(await viewer.next('pong'), { type: 'pong' });
});

const RACE = '/stream?width=90&height=90&seed=1&loops=0.3&moves=8&solvers=dfs,bfs,astar';

test('a compressed stream says the same in under a seventh of the bytes', async (t) => {
  const server = await serverFor(t);
  const ask = (query, options) => openStream(server, `${RACE}&mode=all${query}`, options);
  const [plain, ...packed] = await Promise.all([
    ask(''),
    ask('&compress=deflate'),
    ask('', { headers: { 'Mazecast-Compress': 'deflate' } }),
  ]);
  assert.equal(await plain.closed(), 1000);
  for (const viewer of packed) {
    assert.equal(await viewer.closed(), 1000);
    assert.deepEqual(viewer.messages, plain.messages);
    assert.ok(viewer.bytes * 7 < plain.bytes, `${viewer.bytes} of ${plain.bytes}`);
  }
  assertProblem(await server.api('GET', `${RACE}&compress=gzip`), 422, /deflate/);
});

test('pongs are taken from a client that has sent text', async (t) => {
  const viewer = await openStream(await serverFor(t), `${RACE}&paused=1&compress=deflate`);
  const { step_count: end } = await viewer.next('hello');
  let pings = 0;
  viewer.socket.on('ping', () => pings++);
  for (const position of [end, end - 1000, end - 2000]) {
    viewer.send({ type: 'playback', position });
    await viewer.reach(position);
  }
  assert.ok(pings > 3);
});

test('lean snapshots bring a sketch, and then the values as differences', async (t) => {
  const server = await serverFor(t);
  const ask = (query) => openStream(server, `${RACE}&position=end${query}`);
  const [plain, lean] = await Promise.all([ask(''), ask('&lean=true&compress=deflate')]);
  await plain.until(() => plain.snapshots === 1);
  await lean.until(() => lean.snapshots === 2);
  const parts = plain.all('snapshot');
  const sketch = lean.all('snapshot').slice(0, parts.length);
  const drawing = ({ lanes, walls }) => [walls, ...lanes.map(({ seen, path }) => seen + path)];
  assert.deepEqual(sketch.map(drawing), parts.map(drawing));
  assert.ok(sketch.every((part) => part.sketch && !part.lanes[0].dg && !part.lanes[0].parent));

  const sums = (differences, sum = 0) =>
    differences.map((each) => (each === null ? null : (sum += Math.round(each * 100)) / 100));
  const summed = ({ earlier: _, ...part }) => ({ ...part, lanes: part.lanes.map(({ dg, dh, ...rest }) => ({ ...rest, g: sums(dg), h: sums(dh) })) });
  assert.deepEqual(lean.all('snapshot').slice(parts.length).map(summed), parts);
});
