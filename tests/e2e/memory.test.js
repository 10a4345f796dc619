// --memory, and the small requests that once took gigabytes. tests/bench/worst.js presses harder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertOk, assertProblem, makeRun, metric, serverFor } from '../support/http.js';
import { binary, startServer } from '../support/server.js';
import { Stream, streamUrl } from '../support/stream.js';
import { peakMemory, send, serpentine } from '../support/worst.js';

const MB = 2 ** 20;
const isSanitized = /__[at]san_init/.test(readFileSync(binary('mazecast-server'), 'latin1'));
const measured = { skip: isSanitized && 'a sanitizer takes memory of its own' };
const limitsOf = async (server) => assertOk(await server.api('GET', '/server')).limits;
const assertPeakUnder = (server, megabytes) =>
  assert.ok(peakMemory(server) < megabytes * MB, `the peak was ${peakMemory(server) >> 20} MB`);

test('limits follow from --memory, and a flag that is given wins', async (t) => {
  const [small, large] = [await serverFor(t, '--memory', '256M'), await serverFor(t, '--memory', '64G')];
  const [low, usual] = [await limitsOf(small), await limitsOf(large)];
  assert.equal(usual.cells, 4200 * 4200);
  for (const name of ['cells', 'trace_cells', 'trace_events', 'pixels', 'body_bytes']) assert.ok(low[name] < usual[name], name);
  assert.doesNotMatch(small.log(), /warn/);

  const mixed = await serverFor(t, '--max-cells', 9e6, '--memory', '256M', '--max-body-bytes', '100M');
  assert.deepEqual(await limitsOf(mixed), { ...low, cells: 9e6, body_bytes: 100 * MB });
  assert.match(mixed.log(), /warn the limits that were given add up to \d+ MB/);
});

test('512M serves a lecture', measured, async (t) => {
  const server = await serverFor(t, '--memory', '512M');
  const run = await makeRun(server, { maze: { width: 300, height: 300, seed: 1 }, solvers: ['dfs', 'bfs', 'astar'] });
  const hall = Array.from({ length: 300 }, () => new Stream(streamUrl(server, `${run.path}/stream?lean=true`)));
  await Promise.all(hall.map((viewer) => viewer.next('hello')));
  assert.equal(await metric(server, 'mazecast_viewers'), 300);
  const front = (seed) => `/stream?width=21&height=21&loops=0.3&solvers=dfs,bfs,astar&paused=true&seed=${seed}`;
  const visitors = hall.map((_, seed) => new Stream(streamUrl(server, front(seed))));
  await Promise.all(visitors.map((viewer) => viewer.next('hello')));
  [...hall, ...visitors].forEach(({ socket }) => socket.terminate());
  assertPeakUnder(server, 512);
});

test('the largest jobs take turns, and stay within --memory together', measured, async (t) => {
  const server = await serverFor(t, '--memory', '128M', '--workers', 4);
  const { cells, body_bytes: bytes } = await limitsOf(server);
  const side = Math.floor(Math.sqrt(cells));
  const requests = [
    ['GET', `/export?generator=empty&width=${side}&height=${side}&seed=1&loot_density=1&format=tiled`],
    ['GET', `/solve?generator=kruskal&width=${side}&height=${side}&seed=1&solvers=bidirectional-astar`],
    ['POST', '/solve', `{"layers": [${'{},'.repeat(Math.min(bytes / 4, 90_000))}{}]}`],
  ];
  const answers = await Promise.all([...requests, ...requests].map((request) => send(server, request, MB)));
  for (const { status, start } of answers) assert.ok(status === 200 || /tilewidth|too much at once/.test(start), start);
  assertPeakUnder(server, 128);
  assert.equal(await metric(server, 'mazecast_work_bytes'), 0);
});

test('a maze full of loot, as the first release stored it, loads in little more than its length', measured, async (t) => {
  const maker = await startServer();
  const { id } = assertOk(await maker.api('POST', '/mazes?generator=empty&width=700&height=700&seed=1&loot_density=1', ''), 201);
  const bytes = Buffer.from(await (await fetch(`${maker.url}/api/v1/mazes/${id}`)).arrayBuffer());
  await maker.stop();
  const update = "db = sqlite3.connect(sys.argv[1]); text = sys.stdin.read(); db.execute('update mazes set document = ?, size = ?', (text, len(text))); db.commit()";
  execFileSync('python3', ['-c', `import sqlite3, sys; ${update}`, maker.database], { input: bytes });

  const server = await serverFor(t, '--database', maker.database, '--memory', '128M');
  const idle = peakMemory(server);
  assert.equal(assertOk(await server.api('GET', `/solve?maze=${id}`)).results[0].status, 'found');
  assert.ok(peakMemory(server) - idle < 2 * bytes.length);
});

test('long paths are written as they are sent', measured, async (t) => {
  const server = await serverFor(t);
  const idle = peakMemory(server);
  const { status, size } = await send(server, ['POST', `/solve?solvers=${Array(32).fill('wall-follower')}`, serpentine(701)]);
  assert.equal(status, 200);
  assert.ok(peakMemory(server) - idle < size / 3, `${size} bytes were sent`);
});

test('what was stored under higher limits is refused by name if it cannot fit', async (t) => {
  const maker = await startServer();
  const { id } = assertOk(await maker.api('POST', '/mazes?generator=empty&width=1200&height=1200', ''), 201);
  const small = await makeRun(maker);
  const large = await makeRun(maker, { maze: { width: 700, height: 700, seed: 1 }, solvers: ['bfs'] });
  await maker.stop();
  const server = await serverFor(t, '--database', maker.database, '--memory', '128M');
  assertOk(await server.api('GET', small.path));
  assertProblem(await server.api('GET', large.path), 422, /--memory/);
  assertProblem(await server.api('GET', `/solve?maze=${id}`), 422, /--memory/);
});
