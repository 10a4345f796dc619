// Two servers on one PostgreSQL, behind nginx.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import WebSocket from 'ws';
import { freePort, startNginx, startPostgres } from '../support/cluster.js';
import { head, rawConnection } from '../support/http.js';
import { call, eventually, startServer } from '../support/server.js';

let postgres, nginx;
let servers = [];

const startNode = (...args) => startServer({ database: postgres.url, args: ['--trusted-proxies', '1', ...args] });

before(async () => {
  postgres = await startPostgres();
  servers = await Promise.all([startNode(), startNode()]);
  nginx = await startNginx('http', servers);
});

after(async () => {
  await nginx?.stop();
  const stopped = await Promise.allSettled(servers.map((server) => server.stop()));
  await postgres?.remove();
  assert.deepEqual(stopped, Array(2).fill({ status: 'fulfilled', value: 0 }));
});

async function createRun(place, playback, maze = { width: 80, height: 80, seed: 1 }) {
  const made = await call(`${place.url}/api/v1/runs`, 'POST', { maze, solvers: ['bfs'], playback });
  assert.equal(made.status, 201, made.text);
  return made.json;
}

const patch = (place, run, body) =>
  call(`${place.url}/api/v1/runs/${run.id}`, 'PATCH', body, { Authorization: `Bearer ${run.host_token}` });

/** A viewer as docs/protocol.md describes it: it resumes whenever its connection ends. */
function watch(t, place, run, options = {}) {
  const viewer = { connections: 0, snapshots: 0, gaps: 0, steps: [] };
  const handlers = {
    hello: ({ trace }) => {
      viewer.connections++;
      viewer.trace = trace;
    },
    snapshot: ({ position, part, parts }) => {
      if (part !== parts) return;
      viewer.snapshots++;
      viewer.position = position;
    },
    steps: ({ from, to, steps }) => {
      if (from !== viewer.position) viewer.gaps++;
      viewer.steps.push(...steps);
      viewer.position = to;
    },
    playback: ({ paused, position, speed, revision }) => (viewer.clock = { paused, position, speed, revision }),
    viewers: ({ count }) => (viewer.audience = count),
  };
  let socket, retry;
  const connect = () => {
    const resume = viewer.position === undefined ? '' : `?trace=${viewer.trace}&from=${viewer.position}`;
    const address = `${place.url.replace('http', 'ws')}/api/v1/runs/${run.id}/stream${resume}`;
    socket = new WebSocket(address, { origin: new URL(place.url).origin, ...options });
    socket.on('message', (text) => {
      const message = JSON.parse(text);
      handlers[message.type]?.(message);
    });
    socket.on('error', () => {});
    socket.on('close', () => (retry = setTimeout(connect, 50)));
  };
  viewer.leave = () => {
    clearTimeout(retry);
    socket.removeAllListeners('close').terminate();
  };
  connect();
  t.after(viewer.leave);
  return viewer;
}

const untilAll = (viewers, condition) => eventually(() => viewers.every(condition), String(condition));

test('a run made on one server is watched and controlled through the other', async (t) => {
  const stored = await servers[0].api('POST', '/mazes', { width: 9, height: 9, seed: 2 });
  const run = await createRun(servers[1], { paused: true }, { id: stored.json.id });
  const viewers = servers.map((server) => watch(t, server, run));
  await untilAll(viewers, (viewer) => viewer.position === 0);

  for (const [i, server] of servers.entries()) {
    assert.equal((await patch(server, run, { playback: { position: 5 + i } })).status, 200);
    await untilAll(viewers, (viewer) => viewer.position === 5 + i);
  }
  const swapped = await patch(nginx, run, { maze: { width: 7, height: 7, seed: 3 } });
  await untilAll(viewers, (viewer) => viewer.trace === swapped.json.trace);
  assert.notEqual(swapped.json.trace, run.trace);
});

test('the viewer count is the sum over the servers', async (t) => {
  const run = await createRun(nginx, { paused: true });
  const viewers = [servers[0], servers[0], servers[1], nginx, nginx].map((place) => watch(t, place, run));
  await untilAll(viewers, (viewer) => viewer.audience === 5);
  viewers.splice(2).forEach((viewer) => viewer.leave());
  await untilAll(viewers, (viewer) => viewer.audience === 2);
});

test('racing commands leave every server with the same clock', async (t) => {
  const run = await createRun(nginx, { paused: true });
  const viewers = servers.map((server) => watch(t, server, run));
  await untilAll(viewers, (viewer) => viewer.clock);
  const answers = await Promise.all(
    Array.from({ length: 24 }, (_, i) => patch(servers[i % 2], run, { playback: { position: i, speed: i + 1 } })),
  );
  for (const { status, text } of answers) assert.ok([200, 409, 503].includes(status), text);

  const clocks = answers.filter(({ status }) => status === 200).map(({ json }) => json.playback);
  clocks.sort((a, b) => a.revision - b.revision);
  assert.ok(clocks.length >= 2);
  clocks.forEach((clock, i) => assert.equal(clock.revision, run.playback.revision + 1 + i));
  const last = clocks.at(-1);
  await untilAll(viewers, (viewer) => viewer.clock.revision === last.revision && viewer.position === last.position);
  for (const viewer of viewers) assert.deepEqual(viewer.clock, last);
  for (const server of servers) assert.deepEqual((await server.api('GET', `/runs/${run.id}`)).json.playback, last);
});

test('the viewers of a killed server resume on the other with no gap', async (t) => {
  const run = await createRun(nginx, { paused: true, speed: 20 });
  const viewers = Array.from({ length: 6 }, () => watch(t, nginx, run));
  await untilAll(viewers, (viewer) => viewer.position === 0);
  await patch(nginx, run, { playback: { paused: false } });
  await untilAll(viewers, (viewer) => viewer.position >= 5);

  const { port } = new URL(servers[0].url);
  await servers[0].stop('SIGKILL');
  t.after(async () => (servers[0] = await startNode('--port', port)));
  const killedAt = Math.max(...viewers.map((viewer) => viewer.position));
  await untilAll(viewers, (viewer) => viewer.position >= killedAt + 20);
  const { position } = (await patch(servers[1], run, { playback: { paused: true } })).json.playback;
  await untilAll(viewers, (viewer) => viewer.clock.paused && viewer.position === position);

  assert.ok(viewers.some((viewer) => viewer.connections > 1), 'some were on the killed server');
  const lines = (await call(`${nginx.url}/api/v1/runs/${run.id}/steps`)).text.split('\n', position);
  const expected = lines.map((line) => JSON.parse(line));
  for (const viewer of viewers) {
    assert.deepEqual([viewer.snapshots, viewer.gaps], [1, 0]);
    assert.deepEqual(viewer.steps.slice(0, position), expected);
  }
});

test('while PostgreSQL restarts playback goes on, commands are retryable, and all recovers', async (t) => {
  const run = await createRun(servers[0], { speed: 20 });
  const viewers = servers.map((server) => watch(t, server, run));
  await untilAll(viewers, (viewer) => viewer.position > 0);

  await postgres.stop();
  try {
    const stoppedAt = Math.max(...viewers.map((viewer) => viewer.position));
    const refused = await patch(servers[0], run, { playback: { paused: true } });
    assert.equal(refused.status, 503);
    assert.ok(Number(refused.headers.get('retry-after')) > 0);
    assert.equal((await servers[1].api('GET', '/solve?seed=1')).status, 200);
    await untilAll(viewers, (viewer) => viewer.position >= stoppedAt + 30);
  } finally {
    await postgres.start();
  }

  assert.equal((await patch(servers[0], run, { playback: { paused: true, position: 3 } })).status, 200);
  await untilAll(viewers, (viewer) => viewer.position === 3 && viewer.audience === 2);
  for (const viewer of viewers) assert.deepEqual([viewer.connections, viewer.gaps], [1, 0]);
  for (const server of servers) {
    await eventually(async () => (await call(`${server.url}/readyz`)).status === 200);
    assert.doesNotMatch(server.log(), /s3cret/);
  }
});

test('nginx passes long queries and large bodies, and hides the metrics', async () => {
  const edits = Array(1200).fill('cost:1,1,9').join(';');
  assert.equal((await call(`${nginx.url}/api/v1/solve?${new URLSearchParams({ edits })}`)).status, 200);
  const padded = `{"width": 5,${' '.repeat(2_000_000)}"height": 5}`;
  assert.equal((await call(`${nginx.url}/api/v1/solve`, 'POST', padded)).status, 200);
  assert.equal((await call(`${nginx.url}/metrics`)).status, 404);
});

test('pages and commands get through nginx while a server stops, and after it', async (t) => {
  const leaving = await startNode('--shutdown-seconds', '120');
  const proxy = await startNginx('http', [leaving, servers[1]]);
  t.after(proxy.stop);
  const run = await createRun(proxy, { paused: true });
  const visit = async () => {
    for (const path of ['/', '/', '/api/v1/server', '/api/v1/server']) {
      assert.equal((await call(proxy.url + path)).status, 200);
    }
    for (const position of [1, 2]) assert.equal((await patch(proxy, run, { playback: { position } })).status, 200);
  };
  const upload = await rawConnection(leaving, head('POST /api/v1/solve', 'Content-Length: 2', 'Expect: 100-continue'));
  await upload.until(/100 Continue/);

  const stopped = leaving.stop();
  await eventually(async () => (await call(`${leaving.url}/readyz`)).status === 503);
  await visit();
  upload.socket.write('{}');
  assert.equal(await stopped, 0);
  await visit();
});

test('page, REST and stream work over TLS under a sub-path', async (t) => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}/mazes`;
  const server = await startNode('--public-url', url);
  t.after(() => server.stop());
  const proxy = await startNginx('https', [server, server], port);
  t.after(proxy.stop);
  const curl = async (...args) =>
    (await promisify(execFile)('curl', ['-fsSL', '--noproxy', '*', '--cacert', proxy.certificate, ...args])).stdout;

  const run = JSON.parse(await curl(`${url}/api/v1/runs`, '--data-binary', '{"maze": {"seed": 4}}'));
  assert.equal(run.url, `${url}/r/${run.id}`);
  const page = await curl(run.url);
  const base = new URL(/<base href="(.*?)"/.exec(page)[1], run.url);
  assert.equal(base.href, `${url}/`);
  assert.ok(await curl(new URL(/<script[^>]* src="(.*?)"/.exec(page)[1], base).href));
  assert.match(await curl(url), /<html/);
  await assert.rejects(curl(`${url}/metrics`), /404/);

  const viewer = watch(t, { url }, run, { ca: readFileSync(proxy.certificate) });
  await eventually(() => viewer.steps.length > 0);
  viewer.leave();
});
