// The stream protocol, through the real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../support/server.js';
import { openStream, startRun } from '../support/stream.js';

const race = { maze: { width: 20, height: 20, seed: 1 }, solvers: ['bfs', 'astar'] };
const paused = { ...race, playback: { paused: true } };
const types = (stream) => stream.messages.map(({ type }) => type).filter((t) => t !== 'viewers');

let server;
before(async () => (server = await startServer()));
after(async () => assert.equal(await server.stop(), 0));

async function stepsOf(run) {
  const { text } = await server.api('GET', `/runs/${run.id}/steps`);
  return text.trimEnd().split('\n').map(JSON.parse);
}

test('every viewer gets every step, and stays after the last', async () => {
  const run = await startRun(server, paused);
  const viewers = await Promise.all([run.watch(), run.watch(), run.watch()]);
  await Promise.all(viewers.map((viewer) => viewer.reach(0)));
  assert.deepEqual(types(viewers[0]), ['hello', 'playback', 'snapshot']);
  assert.equal(viewers[0].last.hello.run, run.id);
  await run.command({ playback: { paused: false, speed: 2000 } });
  const expected = await stepsOf(run);
  for (const viewer of viewers) {
    await viewer.reach(run.step_count);
    assert.deepEqual(viewer.steps(), expected);
    await viewer.until(({ last }) => last.viewers?.count === 3);
  }
  viewers.pop().close();
  await viewers[0].until(({ last }) => last.viewers.count === 2);
});

test('a pause leaves everyone where the host is told that it is', async () => {
  const run = await startRun(server, { ...race, playback: { speed: 100 } });
  const viewers = await Promise.all([run.watch(), run.watch()]);
  await viewers[0].next('steps');
  const { playback } = await run.command({ playback: { paused: true } });
  for (const viewer of [...viewers, await run.watch()]) {
    await viewer.next('playback', ({ revision }) => revision === playback.revision);
    assert.deepEqual(viewer.last.playback, { type: 'playback', ...playback, own: false });
    await viewer.reach(playback.position);
  }
});

test('the host steps both ways and swaps the maze', async () => {
  const run = await startRun(server, paused);
  const viewer = await run.watch();
  for (const position of [0, 500, 501, 500]) {
    await run.command({ playback: { position } });
    await viewer.reach(position);
  }
  assert.equal(viewer.snapshots, 2);
  const swapped = await run.command({ maze: { width: 5, height: 4 }, playback: { position: 'end' } });
  await viewer.next('hello', ({ trace }) => trace === swapped.trace);
  await viewer.reach(swapped.step_count);
  assert.equal(viewer.last.snapshot.walls.length, 20);
});

test('a viewer looks back alone and returns', async () => {
  const run = await startRun(server, { ...race, playback: { paused: true, position: 300 } });
  const [loner, follower] = await Promise.all([run.watch(), run.watch()]);
  loner.send({ type: 'playback', position: 10 });
  await loner.reach(10);
  assert.equal(loner.last.playback.own, true);
  assert.deepEqual((await server.api('GET', `/runs/${run.id}`)).json.playback, run.playback);
  await run.command({ playback: { position: 310 } });
  await follower.reach(310);
  assert.equal(loner.position, 10);
  loner.send({ type: 'follow' });
  await loner.reach(310);
});

test('a stream with no run has a clock of its own, and finds a cell', async () => {
  const viewer = await openStream(server, '/stream?width=9&height=9&seed=3&solvers=bfs,dfs&paused=true');
  await viewer.reach(0);
  viewer.send({ type: 'playback', paused: false, speed: 1000 });
  await viewer.reach(viewer.last.hello.step_count);
  viewer.send({ type: 'find', at: [8, 8] });
  const expansion = (lane) =>
    viewer.steps().findIndex((step) => step.some((e) => e.op === 'expand' && e.lane === lane && `${e.at}` === '8,8'));
  const positions = [0, 1].map((lane) => expansion(lane) + 1 || null);
  assert.deepEqual(await viewer.next('found'), { type: 'found', at: [8, 8], positions });
  assert.ok(positions[0] > 0);
});

test('mode=all gives every step from anywhere, then closes', async () => {
  const run = await startRun(server, paused);
  const expected = await stepsOf(run);
  const cases = [
    ['', 0],
    ['&from=100', 100],
    [`&from=100&trace=${run.trace}`, 100],
    ['&from=100&trace=another', 0],
    [`&from=${run.step_count}`, run.step_count],
  ];
  for (const [query, from] of cases) {
    const reader = await run.watch(`?mode=all${query}`);
    assert.equal(await reader.closed(), 1000);
    assert.deepEqual(reader.steps(), expected.slice(from));
    assert.equal(reader.messages.length, reader.all('steps').length + 1);
  }
  const beyond = await run.watch(`?mode=all&from=${run.step_count + 1}`);
  assert.equal(await beyond.closed(), 1008);
  assert.match(beyond.last.error.detail, new RegExp(`from 0 to ${run.step_count}`));
});

test('a stored maze is sent before its steps', async () => {
  const maze = { width: 3, height: 2, walls: ['d53', 'd56'], start: [0, 0], goals: [[0, 1]] };
  const run = await startRun(server, { maze, solvers: ['bfs'], playback: { paused: true } });
  const reader = await run.watch('?mode=all');
  await reader.closed();
  assert.deepEqual(types(reader), ['hello', 'maze', 'steps']);
  assert.equal(reader.last.maze.walls, 'd53d56');
  const resumed = await run.watch(`?trace=${run.trace}&from=0`);
  assert.equal((await resumed.next('snapshot')).walls, 'd53d56');
});

test('a bad message gets an error and the stream goes on', async () => {
  const viewer = await openStream(server, '/stream?width=5&height=5&paused=true');
  const cases = [
    ['', 400, /JSON object/],
    ['{"type":', 400, /line 1, column 8/],
    ['[]', 422, /JSON object/],
    [{}, 422, /needs a type/],
    [{ type: 'seek' }, 422, /one of playback, follow, find/],
    [{ type: 'playback', speed: 0 }, 422, /speed must be/],
    [{ type: 'playback', position: -1 }, 422, /position must be/],
    [{ type: 'playback', pause: true }, 400, /unknown field "pause".*paused/],
    [{ type: 'follow' }, 422, /no run/],
    [{ type: 'find', at: [1] }, 422, /\[x, y\]/],
    [{ type: 'find', at: [5, 0] }, 422, /to \[4, 4\]/],
  ];
  for (const [message, status, detail] of cases) {
    viewer.send(message);
    const error = await viewer.next('error');
    assert.equal(error.status, status, error.detail);
    assert.match(error.detail, detail);
  }
  viewer.send({ type: 'playback', position: 3 });
  await viewer.reach(3);
});

test('stopping closes with 1001, and a viewer resumes after the restart', async () => {
  const first = await startServer();
  const run = await startRun(first, { ...race, playback: { paused: true, position: 40 } });
  const viewer = await run.watch();
  await viewer.reach(40);
  viewer.socket.pause();
  await run.command({ playback: { position: 45 } });
  const other = await run.watch();
  assert.equal(await first.stop(), 0);
  assert.equal(await other.closed(), 1001);
  viewer.close();

  const second = await startServer({ database: first.database });
  const resumed = await openStream(second, `/runs/${run.id}/stream?trace=${run.trace}&from=40`);
  await resumed.reach(45);
  assert.deepEqual(types(resumed), ['hello', 'playback', 'steps']);
  assert.equal(await second.stop(), 0);
});
