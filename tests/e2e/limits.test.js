// Each limit of the HTTP side, at its edge.
import assert from 'node:assert/strict';
import { Agent, get } from 'node:http';
import { test } from 'node:test';
import {
  ENDLESS,
  ONE_TIRELESS_WORKER,
  SMALL_MAZE,
  assertOk,
  assertProblem,
  head,
  makeRun,
  metric,
  occupyWorker,
  rawConnection,
  serverFor,
} from '../support/http.js';
import { call, eventually, startServer, withGrowingSlack } from '../support/server.js';
import { Stream, openStream, streamUrl } from '../support/stream.js';

const padded = (size) => JSON.stringify(SMALL_MAZE).padEnd(size);

async function watch(server, path) {
  const stream = new Stream(streamUrl(server, path));
  await stream.next('hello');
  return stream;
}

test('a body over the limit gets 413, however it is sent', async (t) => {
  const server = await serverFor(t, '--max-body-bytes', '1K');
  assertOk(await server.api('POST', '/solve', padded(1024)));
  assertProblem(await server.api('POST', '/solve', padded(1025)), 413, /1024 bytes/);
  assertProblem(await server.api('POST', '/solve', padded(3_000_000)), 413, /1024 bytes/);

  const post = (...headers) => head('POST /api/v1/solve', ...headers);
  const chunk = `${(600).toString(16)}\r\n${' '.repeat(600)}\r\n`;
  for (const request of [
    `${post('Transfer-Encoding: chunked')}${chunk}${chunk}0\r\n\r\n`,
    post('Content-Length: 1025', 'Expect: 100-continue'),
    post('Content-Length: 1000000000000'),
  ]) {
    const connection = await rawConnection(server, request);
    await connection.until(/^HTTP\/1.1 413/);
    connection.socket.destroy();
  }
});

test('a body that would swell past --max-parsed-bytes gets 413', async (t) => {
  const goals = (count) => ({ goals: Array.from({ length: count }, () => [1, 1]) });
  const server = await serverFor(t, '--max-parsed-bytes', 224 + 80 + 128 + 10 * (128 + 80) - 40);
  assertOk(await server.api('POST', '/solve', goals(10)));
  assertProblem(await server.api('POST', '/solve', goals(11)), 413, /too many JSON values/);
  assertOk(await server.api('POST', '/solve', '0,0,0,0,0,0,0,0\n'.repeat(100)));
});

test('past --max-buffered-bytes large requests get 503, and small ones still pass', async (t) => {
  const server = await serverFor(t, '--max-body-bytes', 200_000, '--max-buffered-bytes', 250_000);
  const held = (bytes) =>
    eventually(async () => (await metric(server, 'mazecast_http_buffered_bytes')) === bytes);
  const slow = await rawConnection(
    server,
    head('POST /api/v1/solve', 'Content-Length: 200000') + padded(150_000),
  );
  await held(150_000);
  assertOk(await server.api('POST', '/solve', padded(100_000)));
  await held(150_000);
  assertProblem(await server.api('POST', '/solve', padded(100_001)), 503, /too much at once/);
  const largeAnswer = '/export?width=400&height=400&seed=1&format=txt';
  assertProblem(await server.api('GET', largeAnswer), 503, /too much at once/);
  assertOk(await server.api('POST', '/solve', SMALL_MAZE));
  slow.socket.destroy();
  await held(0);
  assertOk(await server.api('GET', largeAnswer));
});

test('JSON depth, cells and pixels are taken up to their limits and no further', async (t) => {
  const limits = ['--max-json-depth', 3, '--max-cells', 500, '--max-trace-cells', 100];
  const server = await serverFor(t, ...limits, '--max-pixels', 23 * 19);
  assertOk(await server.api('POST', '/solve', { goals: [[1, 1]] }));
  assertProblem(await server.api('POST', '/solve', { maze: { goals: [[1, 1]] } }), 422, /\b3\b/);

  assertOk(await server.api('GET', '/solve?width=25&height=20'));
  assertProblem(await server.api('GET', '/solve?width=501&height=1'), 422, /500/);
  assertOk(await server.api('POST', '/runs?width=10&height=10'), 201);
  assertProblem(await server.api('POST', '/runs?width=101&height=1'), 422, /100/);
  assertProblem(await server.api('GET', '/stream?width=101&height=1'), 422, /100/);

  const image = '/export?format=png&scale=1&height=9&width=';
  const fits = await server.api('GET', `${image}11`);
  assertOk(fits);
  assertOk(await server.api('POST', '/solve', fits.bytes));
  assertProblem(await server.api('GET', `${image}12`), 422, /437/);
  const over = await (await serverFor(t)).api('GET', `${image}12`);
  assertProblem(await server.api('POST', '/solve', over.bytes), 422, /437/);
});

test('past the limit on work a generator is refused, and a solver gives up', async (t) => {
  const server = await serverFor(t, '--max-work', 5000, '--max-trace-events', 5000);
  const walledIn = 'width=4&height=4&generator=empty&edits=wall:3,3,n;wall:3,3,w';
  for (const [method, route, status] of [
    ['GET', '/solve', 200],
    ['POST', '/runs', 201],
  ]) {
    const small = assertOk(await server.api(method, `${route}?width=10&height=10`), status);
    assert.equal(small.results[0].status, 'found');
    assertProblem(await server.api(method, `${route}?width=100&height=100`), 422, /events/);
    const lost = await server.api(method, `${route}?${walledIn}&solvers=random-mouse`);
    assert.equal(assertOk(lost, status).results[0].status, 'gave_up');
  }
  assertProblem(await server.api('GET', '/compare?seeds=100'), 422, /5,?000/);
});

test('a full heavy queue refuses more, and holds up no command, probe, page or light work', async (t) => {
  const args = [...ONE_TIRELESS_WORKER, '--max-queued-jobs', '2', '--trusted-proxies', '1'];
  const server = await startServer({ args });
  t.after(() => server.stop('SIGKILL'));
  await occupyWorker(server, 1);
  assertProblem(await server.api('GET', ENDLESS), 429, /1 heavy requests waiting/);
  await rawConnection(server, head(`GET /api/v1${ENDLESS}`, 'X-Forwarded-For: 192.0.2.1'));
  await eventually(async () => (await metric(server, 'mazecast_queued_jobs{queue="heavy"}')) === 2);
  const third = { 'X-Forwarded-For': '192.0.2.2' };
  assertProblem(await server.api('GET', ENDLESS, undefined, third), 503, /busy.*2 jobs/);

  const run = await makeRun(server);
  assertOk(await run.patch({ playback: { position: 4 } }));
  assertOk(await run.patch({ maze: SMALL_MAZE }));
  assertOk(await server.api('GET', '/solve?width=50&height=50'));
  for (const path of ['/', '/healthz', '/readyz']) assertOk(await call(server.url + path));
  for (const path of [`${run.path}/stream`, '/stream?solvers=dfs,bfs,astar']) await watch(server, path);
});

/** A server whose only worker is busy for good, on the database of one that has stopped. */
async function restartBusy(t, first) {
  await first.stop();
  const server = await startServer({ database: first.database, args: ONE_TIRELESS_WORKER });
  t.after(() => server.stop('SIGKILL'));
  await occupyWorker(server, 0);
  return server;
}

test('a command to a cold run is heavy only if the run is large', async (t) => {
  const first = await startServer();
  const [small, large] = [await makeRun(first), await makeRun(first, { maze: { width: 130, height: 130 } })];
  const server = await restartBusy(t, first);
  const seek = { playback: { position: 1 } };
  large.patch(seek, server).catch(() => {});
  await eventually(async () => (await metric(server, 'mazecast_queued_jobs{queue="heavy"}')) === 1);
  assertOk(await small.patch(seek, server));
  assert.equal(await metric(server, 'mazecast_traces_built_total'), 1);
});

test('small stored mazes and plain mistakes do not wait for heavy work', async (t) => {
  const first = await startServer();
  const store = async (side) => assertOk(await first.api('POST', '/mazes', { width: side, height: side }), 201).id;
  const [small, large] = [await store(128), await store(300)];
  const run = await makeRun(first, { maze: SMALL_MAZE });
  const server = await restartBusy(t, first);

  assertOk(await server.api('GET', `/solve?maze=${small}`));
  assertOk(await server.api('GET', run.path));
  assertProblem(await server.api('GET', `/solve?maze=${'0'.repeat(32)}`), 404, /no stored maze/);
  assertProblem(await server.api('POST', '/solve', { generator: 'nope' }), 422, /nope/);
  for (const route of ['/solve', '/stream', '/export']) {
    assertProblem(await server.api('GET', `${route}?width=5&height=5&rooms=50`), 422, /rooms/);
  }
  server.api('GET', `/solve?maze=${large}`).catch(() => {});
  await eventually(async () => (await metric(server, 'mazecast_queued_jobs{queue="heavy"}')) === 1);
  assert.equal(await metric(server, 'mazecast_mazes_loaded_total'), 3, 'nor does loading a large one');
});

test('a small request that proves to be heavy is still answered', async (t) => {
  const server = await serverFor(t);
  const picture = await server.api('GET', '/export?width=50&height=50&format=png&scale=8');
  assertOk(picture);
  const usual = await server.api('GET', '/export?width=50&height=50&format=png');
  assert.equal(usual.bytes.readUInt32BE(16), 101 * 10, 'the default scale is the same on any thread');
  const blocks = await server.api('GET', '/export?width=100&height=100&format=txt');
  const wandering = { generator: 'aldous-broder', width: 1, height: 2000, seed: 1 };
  for (const body of [picture.bytes, blocks.bytes, { width: 200, height: 200 }, wandering]) {
    assertOk(await server.api('POST', '/solve', body));
  }
  const edits = Array(10).fill('loops:0.1').join(';');
  assertOk(await server.api('GET', `/solve?width=128&height=128&edits=${edits}`));
});

const buildTrace = (seed, ...headers) => head(`GET /api/v1/stream?width=130&height=130&seed=${seed}`, ...headers);

const comparison = (seeds) => `/compare?generators=backtracker&width=500&height=500&solvers=bfs&seeds=${seeds}`;
let secondsForOneSeed;

/** A request that takes about that much CPU time. It is measured, since machines and sanitizers differ. */
async function workFor(t, seconds) {
  if (!secondsForOneSeed) {
    const gauge = await serverFor(t);
    assertOk(await gauge.api('GET', comparison(1)));
    const warm = await metric(gauge, 'process_cpu_seconds_total');
    assertOk(await gauge.api('GET', comparison(3)));
    secondsForOneSeed = ((await metric(gauge, 'process_cpu_seconds_total')) - warm) / 3;
  }
  return comparison(Math.min(Math.ceil(seconds / secondsForOneSeed), 1000));
}

/** Queues requests behind a job on the only worker, and calls `meanwhile` before any of them starts. */
const queueBehindSlowJob = (t, args, requests, meanwhile = () => {}) =>
  withGrowingSlack(async (slack) => {
    const slow = await workFor(t, 0.5 * slack);
    const server = await startServer({ args: [...ONE_TIRELESS_WORKER, ...args] });
    t.after(() => server.stop('SIGKILL'));
    const cpuSeconds = () => metric(server, 'process_cpu_seconds_total');
    const before = await cpuSeconds();
    const job = await rawConnection(server, head(`GET /api/v1${slow}`));
    await eventually(async () => (await cpuSeconds()) > before + 0.05);
    const clients = [];
    const allWait = async () => (await metric(server, 'mazecast_queued_jobs{queue="heavy"}')) === clients.length;
    for (const request of requests) {
      clients.push(await rawConnection(server, request));
      await eventually(async () => job.received() || allWait());
    }
    meanwhile(clients);
    assert.ok((await allWait()) && !job.received(), 'the slow job was still running');
    return { server, clients };
  });

test('a queued job is dropped if its client has gone', async (t) => {
  const requests = [1, 2, 3].map((seed) => buildTrace(seed));
  const { server, clients } = await queueBehindSlowJob(t, [], requests, ([closed, reset]) => {
    closed.socket.destroy();
    reset.socket.resetAndDestroy();
  });
  await clients[2].until(/^HTTP\/1.1 426/);
  assert.equal(await metric(server, 'mazecast_traces_built_total'), 1);
});

test('a queued job is refused if its address has overspent meanwhile', async (t) => {
  const { clients } = await queueBehindSlowJob(t, ['--max-costly-per-minute', '3'], [buildTrace(1), buildTrace(2)]);
  for (const client of clients) await client.until(/^HTTP\/1.1 429/);
});

test('addresses take turns in the heavy queue', async (t) => {
  const requests = [buildTrace(1), head(`GET /api/v1${ENDLESS}`), buildTrace(2, 'X-Forwarded-For: 192.0.2.1')];
  const { clients } = await queueBehindSlowJob(t, ['--trusted-proxies', '1'], requests);
  await clients[2].until(/^HTTP\/1.1 426/);
});

test('in a full cache what nobody watches makes way, and what is watched stays', async (t) => {
  const maze = { width: 60, height: 60, generator: 'binary-tree', seed: 1 };
  const gauge = await serverFor(t);
  await makeRun(gauge, { maze });
  const one = await metric(gauge, 'mazecast_cache_bytes');

  const server = await serverFor(t, '--max-cache-bytes', one + 100);
  const viewer = await watch(server, `${(await makeRun(server, { maze })).path}/stream`);
  assertProblem(await server.api('GET', '/stream?width=5&height=5'), 503, /cache is full/);
  viewer.socket.close();
  await eventually(async () => (await server.api('GET', '/stream?width=5&height=5')).status === 426);
  assert.equal(await metric(server, 'mazecast_cache_evictions_total'), 1);

  const smaller = await serverFor(t, '--max-cache-bytes', Math.floor(one * 0.99));
  assertProblem(await smaller.api('POST', '/runs', { maze }), 422, /cache holds/);
});

test('streams with no run leave room for runs, and large ones for small ones', async (t) => {
  const server = await serverFor(t, '--max-cache-bytes', '16M');
  const query = (side, seed) => `/stream?width=${side}&height=${side}&seed=${seed}&paused=1`;
  const fill = async (side) => {
    for (const held = []; ; ) {
      const opened = await openStream(server, query(side, held.length)).catch((error) => error);
      if (opened instanceof Stream) held.push(opened);
      else return (assert.match(opened.message, /^503 .*their whole share/), held);
    }
  };
  assertProblem(await server.api('GET', query(350, 0)), 422, /make a run/);
  const large = await fill(80);
  for (const side of [40, 30]) await fill(side);
  assert.ok((await fill(4)).length > 200);

  await watch(server, query(80, 0)); // held already, so it takes no more
  const run = await makeRun(server, { maze: { width: 150, height: 150, seed: 1 } });
  await watch(server, `${run.path}/stream`);
  large.at(-1).close();
  await eventually(async () => (await server.api('GET', query(4, 'late'))).status === 426);
  assertProblem(await server.api('GET', query(80, large.length - 1)), 503, /their whole share/);
});

test('a full store gets 507, and a run still takes commands', async (t) => {
  const server = await serverFor(t, '--max-store-bytes', '200K');
  const run = await makeRun(server);
  const stored = [];
  let answer;
  while ((answer = await server.api('POST', '/mazes', { width: 200, height: 200 })).status === 201) {
    assert.ok(stored.push(answer.json.id) <= 6);
  }
  assertProblem(answer, 507, /max-store-bytes/);
  assertOk(await server.api('GET', `/mazes/${stored.at(-1)}`));
  assertOk(await run.patch({ playback: { position: 3 } }));
});

test('a run or a swap that does not fit in the store leaves no maze behind', async (t) => {
  const server = await serverFor(t, '--max-store-bytes', 1000);
  const { id } = (await makeRun(await serverFor(t), { maze: SMALL_MAZE })).spec.maze;
  const run = await makeRun(server);
  const tooMuch = { maze: SMALL_MAZE, solvers: Array(8).fill('astar') };
  assertProblem(await server.api('POST', '/runs', tooMuch), 507, /store is full/);
  assertProblem(await run.patch(tooMuch), 507, /store is full/);
  assertProblem(await server.api('GET', `/mazes/${id}`), 404, /no stored maze/);
  assertOk(await run.patch({ maze: SMALL_MAZE }));
  assertOk(await server.api('GET', `/mazes/${id}`));
});

test('past --max-connections requests get 503, and probes still pass', async (t) => {
  const server = await serverFor(t, '--max-connections', 3);
  const hold = async () => {
    const connection = await rawConnection(
      server,
      head('POST /api/v1/solve', 'Content-Length: 2', 'Expect: 100-continue'),
    );
    await connection.until(/100 Continue/);
    return connection.socket;
  };
  const held = [await hold(), await hold(), await hold()];
  assertProblem(await server.api('GET', '/server'), 503, /3 connections/);
  assertOk(await call(`${server.url}/healthz`));
  held.pop().destroy();
  await eventually(async () => (await server.api('GET', '/server')).status === 200);
  for (const socket of held) socket.destroy();
});

test('past --max-viewers a stream gets 503 until one leaves', async (t) => {
  const server = await serverFor(t, '--max-viewers', 2);
  const { path } = await makeRun(server);
  const viewers = [await watch(server, `${path}/stream`), await watch(server, '/stream')];
  assertProblem(await server.api('GET', `${path}/stream`), 503, /viewers/);
  viewers[0].socket.close();
  await eventually(async () => (await server.api('GET', `${path}/stream`)).status === 426);
});

test('silent and dribbling connections are closed, and websockets are not', (t) =>
  withGrowingSlack(async (slack) => {
    const server = await serverFor(t, '--idle-seconds', slack);
    const viewer = await watch(server, '/stream?paused=1');
    const silent = await rawConnection(server);
    const slowHead = await rawConnection(server, 'GET / HTTP/1.1\r\nX-Slow: ');
    const slowBody = await rawConnection(server, head('POST /api/v1/solve', 'Content-Length: 9999'));
    const fastThenSlow = await rawConnection(
      server,
      head('POST /api/v1/solve', 'Content-Length: 5000000') + padded(4_000_000),
    );
    const slow = [slowHead, slowBody, fastThenSlow];
    const steady = await rawConnection(server, head('POST /api/v1/solve', 'Transfer-Encoding: chunked'));
    const timer = setInterval(() => {
      for (const { socket } of slow) socket.write('x');
      steady.socket.write(`8000\r\n${' '.repeat(0x8000)}\r\n`);
    }, 100);
    t.after(() => clearInterval(timer));
    await Promise.all([silent, ...slow].map((connection) => connection.closed()));
    clearInterval(timer);
    steady.socket.write('2\r\n{}\r\n0\r\n\r\n');
    await eventually(() => steady.received() || steady.socket.closed);
    assert.match(steady.received(), /^HTTP\/1.1 200/);
    viewer.socket.send(JSON.stringify({ type: 'playback', position: 3 }));
    await viewer.reach(3);
  }));

test('an address that has used its costly requests gets 429, but not for light ones or as a host', async (t) => {
  const server = await serverFor(t, '--max-costly-per-minute', 2);
  const [run] = [await makeRun(server), await makeRun(server)];
  const forged = { 'X-Forwarded-For': '192.0.2.1' };
  const refused = await server.api('POST', '/mazes', SMALL_MAZE, forged);
  assertProblem(refused, 429, /2 costly/);
  assert.ok(refused.headers.get('retry-after') <= 30);
  assertProblem(await server.api('GET', '/compare'), 429, /costly/);
  assertOk(await server.api('GET', '/solve'));
  await watch(server, '/stream');
  for (let position = 0; position < 5; position++) assertOk(await run.patch({ playback: { position } }));
  assertOk(await run.patch({ maze: { width: 130, height: 130 } }));
});

test('heavy work is counted by its CPU time', async (t) => {
  const server = await serverFor(t, ...ONE_TIRELESS_WORKER, '--max-costly-per-minute', 1);
  for (let i = 0; i < 3; i++) assertOk(await server.api('GET', '/compare?seeds=1&width=2&height=2'));
  assertOk(await server.api('GET', await workFor(t, 0.4)));
  assertProblem(await server.api('GET', '/compare?seeds=1&width=2&height=2'), 429, /costly/);
});

test('behind a trusted proxy each client has its own allowance', async (t) => {
  const server = await serverFor(
    t,
    '--max-costly-per-minute',
    1,
    '--trusted-proxies',
    1,
    '--log-level',
    'debug',
  );
  const from = async (list) =>
    (await server.api('POST', '/mazes', SMALL_MAZE, { 'X-Forwarded-For': list })).status;
  assert.equal(await from('192.0.2.1'), 201);
  assert.equal(await from('198.51.100.9, 192.0.2.1:4711'), 429);
  assert.equal(await from('2001:db8::1'), 201);
  assert.equal(await from('[2001:db8::2]:4711'), 429);
  await eventually(() => server.log().includes(' 2001:db8::2 POST'));
  assert.doesNotMatch(server.log(), /198\.51/);
});

test('a hall of 1,000 at one address gets into a cold run, whose trace is computed once', async (t) => {
  const first = await startServer();
  const run = await makeRun(first, { maze: { width: 130, height: 130, generator: 'empty' } });
  await first.stop();
  const server = await startServer({ database: first.database });
  t.after(async () => assert.equal(await server.stop(), 0));

  const agent = new Agent();
  const status = (path) =>
    new Promise((done, failed) => {
      get(server.url + path, { agent }, (answer) => done(answer.resume().statusCode)).on('error', failed);
    });
  const student = async () => {
    assert.deepEqual(await Promise.all([run.url, `/api/v1${run.path}`].map(status)), [200, 200]);
    return watch(server, `${run.path}/stream?trace=${run.trace}&from=0`);
  };
  const viewers = await Promise.all(Array.from({ length: 1000 }, student));
  assertOk(await run.patch({ playback: { position: 2 } }, server));
  await Promise.all(viewers.map((viewer) => viewer.reach(2)));
  assert.equal(await metric(server, 'mazecast_viewers'), 1000);
  assert.equal(await metric(server, 'mazecast_traces_built_total'), 1);
});

test('a swap with no seed is computed once, though playback commands keep overtaking it', async (t) => {
  const server = await serverFor(t);
  const run = await makeRun(server);
  let swapped;
  const swapping = run.patch({ maze: { width: 300, height: 300 } }).then((answer) => (swapped = answer));
  while (!swapped) {
    await run.patch({ playback: { position: 1 } });
    await metric(server, 'mazecast_runs'); // a gap for the swap's write
  }
  assert.equal(assertOk(await swapping).maze.width, 300);
  assert.equal(await metric(server, 'mazecast_traces_built_total'), 2);
});
