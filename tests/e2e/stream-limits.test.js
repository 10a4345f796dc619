// Large runs, crowds, and viewers who stall, vanish or send too much.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { metric } from '../support/http.js';
import { eventually, startServer, withGrowingSlack } from '../support/server.js';
import { openStream, startRun } from '../support/stream.js';

const small = { maze: { width: 10, height: 10, seed: 1 }, solvers: ['bfs'], playback: { paused: true } };
const large = { ...small, maze: { width: 400, height: 400, seed: 1 } };

async function serve(t, ...args) {
  const server = await startServer({ args });
  t.after(async () => assert.equal(await server.stop(), 0));
  return server;
}

test('a message may be as long as the limit and no longer', async (t) => {
  const run = await startRun(await serve(t, '--max-message-bytes', '2000'), small);
  const viewer = await run.watch();
  const seek = JSON.stringify({ type: 'playback', position: 5 });
  viewer.socket.send(seek.slice(0, 9), { fin: false });
  viewer.socket.send(seek.slice(9).padEnd(2000 - 9));
  await viewer.reach(5);
  viewer.send(seek.padEnd(2001));
  assert.equal(await viewer.closed(), 1009);
  assert.match(viewer.last.error.detail, /2000 bytes/);

  const garbled = await run.watch();
  garbled.socket.send(Buffer.from([0x22, 0xff, 0x22]), { binary: false });
  assert.equal(await garbled.closed(), 1007);
});

test("a second's worth of messages may come at once, but no flood", async (t) => {
  const run = await startRun(await serve(t, '--max-messages-per-second', '10'), small);
  const viewer = await run.watch();
  for (let position = 1; position <= 10; position++) viewer.send({ type: 'playback', position });
  await viewer.reach(10);
  for (let i = 0; i < 200; i++) viewer.send({ type: 'follow' });
  assert.equal(await viewer.closed(), 1008);
  assert.equal(viewer.last.error.status, 429);
});

test('a seat is free again when a viewer leaves', async (t) => {
  const server = await serve(t, '--max-viewers', '2');
  const run = await startRun(server, small);
  const viewers = [await run.watch(), await run.watch()];
  await assert.rejects(run.watch(), { status: 503 });
  viewers[0].close();
  await eventually(async () => (await metric(server, 'mazecast_viewers')) === 1);
  await (await run.watch()).reach(0);
});

test('stalled and half-open viewers are evicted, and a quiet one is not', (t) =>
  withGrowingSlack(async (slack) => {
    const server = await serve(t, '--idle-seconds', String(slack));
    const run = await startRun(server, large);
    const quiet = await run.watch();
    const halfOpen = await run.watch('', { autoPong: false });
    const stalled = await run.watch('?mode=all');
    stalled.socket.pause();
    await run.command({ playback: { position: 100 } });
    await quiet.reach(100);
    assert.equal(await halfOpen.closed(), 1006);
    await eventually(async () => (await metric(server, 'mazecast_viewers')) <= 1);
    assert.equal(await metric(server, 'mazecast_stream_evictions_total'), 2);
    await run.command({ playback: { position: 101 } });
    await quiet.reach(101);
    stalled.close();
  }));

test('a whole large run in a second comes as snapshots', async (t) => {
  const server = await serve(t, '--max-snapshot-bytes', '1000000');
  const run = await startRun(server, large);
  const viewers = await Promise.all([run.watch(), run.watch()]);
  await Promise.all(viewers.map((viewer) => viewer.reach(0)));
  viewers[1].socket.pause();
  await run.command({ playback: { paused: false, speed: run.step_count } });
  await viewers[0].reach(run.step_count);
  viewers[1].socket.resume();
  await viewers[1].reach(run.step_count);
  assert.ok(viewers[1].snapshots > 1 && viewers[1].last.snapshot.parts > 1);
  await eventually(async () => (await metric(server, 'mazecast_snapshot_bytes')) === 0);
});

test('a hall of 1,000 arrives at a cold run and scrubs', async (t) => {
  const maker = await startServer();
  const { id } = await startRun(maker, small);
  await maker.stop();
  const server = await startServer({ database: maker.database });
  t.after(async () => assert.equal(await server.stop(), 0));

  const hall = [];
  const enter = () => openStream(server, `/runs/${id}/stream`, { keep: false });
  while (hall.length < 1000) hall.push(...(await Promise.all(Array.from({ length: 100 }, enter))));
  for (const back of [100, 50, 0]) {
    hall.forEach((viewer, i) => viewer.send({ type: 'playback', position: (i % 90) + back }));
  }
  const settled = (viewer, i) => viewer.last.playback?.position === i % 90 && viewer.position === i % 90;
  await Promise.all(hall.map((viewer, i) => viewer.until(() => settled(viewer, i))));
  await hall[0].until(({ last }) => last.viewers?.count === 1000);
  assert.equal(await metric(server, 'mazecast_traces_built_total'), 1);
});

test('more cold runs than are rebuilt at once all reach their viewers', async (t) => {
  const maker = await startServer();
  const make = (seed) => startRun(maker, { ...small, maze: { width: 100, height: 100, seed } });
  const runs = await Promise.all([1, 2, 3, 4, 5].map(make));
  await maker.stop();
  const server = await startServer({ database: maker.database });
  t.after(async () => assert.equal(await server.stop(), 0));
  await Promise.all(runs.map(async ({ id }) => (await openStream(server, `/runs/${id}/stream`)).next('hello')));
});
