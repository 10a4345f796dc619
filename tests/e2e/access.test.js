// Who may do what, and what the logs and metrics give away.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import {
  SMALL_MAZE,
  assertOk,
  assertProblem,
  head,
  makeRun,
  metric,
  rawConnection,
  serverFor,
} from '../support/http.js';
import { call, eventually, root } from '../support/server.js';
import { Stream, streamUrl } from '../support/stream.js';

test('only its own token commands a run, and neither disk nor log holds that', async (t) => {
  const server = await serverFor(t, '--log-level', 'debug');
  const [run, other] = [await makeRun(server), await makeRun(server)];
  assert.match(run.host_token, /^[0-9a-f]{32}$/);
  assert.match(run.id, /^[0-9A-Za-z]{22}$/);
  const command = (Authorization) =>
    server.api('PATCH', run.path, { playback: { position: 1 } }, { Authorization });
  assertProblem(await command(`Bearer ${other.host_token}`), 403, /wrong/);
  assertProblem(await command(`Bearer ${run.host_token.slice(0, -1)}`), 403, /wrong/);
  assertProblem(await command(run.host_token), 401, /Bearer/);
  assertProblem(await server.api('GET', `${run.path}?${run.host_token}`), 400, /unknown parameter/);
  assertProblem(await server.api('POST', '/solve', { width: run.id }), 422, /width/);
  assert.equal(assertOk(await command(`bearer ${run.host_token}`)).playback.revision, 2);
  assertProblem(await server.api('GET', '/runs'), 405, /POST/);

  await eventually(() => / PATCH \S+ 200/.test(server.log()));
  assert.doesNotMatch(server.log(), new RegExp(`${run.host_token.slice(0, -1)}|${run.id}`));
  const directory = dirname(server.database);
  const disk = Buffer.concat(readdirSync(directory).map((name) => readFileSync(join(directory, name))));
  assert.ok(disk.includes(run.id));
  assert.ok(!disk.includes(run.host_token) && !disk.includes(run.host_token, 0, 'hex'));
});

test('an API key guards storing, and nothing else', async (t) => {
  const server = await serverFor(t, '--api-key', 'sesame');
  assert.equal(assertOk(await server.api('GET', '/server')).api_key_required, true);
  for (const path of ['/mazes', '/runs']) {
    const keyless = await server.api('POST', path, SMALL_MAZE);
    assertProblem(keyless, 401, /API key is needed/);
    assert.equal(keyless.json.code, 'api_key');
    assertProblem(
      await server.api('POST', path, SMALL_MAZE, { 'X-API-Key': 'sesam' }),
      401,
      /API key is wrong/,
    );
    assertOk(await server.api('POST', path, SMALL_MAZE, { Authorization: 'Bearer sesame' }), 201);
  }
  const run = await makeRun(server, {}, { 'X-API-Key': 'sesame' });
  assertOk(await run.patch({ playback: { position: 1 } }));
  const { spec } = assertOk(await run.patch({ maze: { ...SMALL_MAZE, goals: [[2, 1]] } }));
  assertOk(await server.api('GET', `/mazes/${spec.maze.id}`));
  assertOk(await server.api('POST', '/solve', SMALL_MAZE));
  for (const path of [`${run.path}/stream`, '/stream'])
    await new Stream(streamUrl(server, path)).next('hello');
});

test('streams and writes check the origin', async (t) => {
  const listed = 'https://a.example, http://b.example:3000/';
  const server = await serverFor(t, '--allowed-origins', listed, '--public-url', 'https://c.example/mazes/');
  const run = await makeRun(server);
  assert.equal(run.url, `https://c.example/mazes/r/${run.id}`);
  for (const origin of [
    undefined,
    server.url,
    'https://a.example',
    'http://b.example:3000',
    'https://c.example',
  ]) {
    await new Stream(streamUrl(server, `${run.path}/stream`), { origin }).next('hello');
  }
  for (const Origin of [
    'https://a.example.org',
    'https://a.exam',
    'http://a.example',
    'http://b.example',
    'https://c.example/mazes/x',
    'http://127.0.0.1',
    'null',
  ]) {
    for (const [method, path] of [
      ['GET', `${run.path}/stream`],
      ['GET', '/stream'],
      ['POST', '/runs'],
    ]) {
      assertProblem(await server.api(method, path, undefined, { Origin }), 403, /allowed-origins/);
    }
  }
  const open = await serverFor(t, '--allowed-origins', '*');
  await new Stream(streamUrl(open, '/stream'), { origin: 'https://any.example' }).next('hello');
});

test('other origins may read, and may not write', async (t) => {
  const server = await serverFor(t);
  const from = { Origin: 'https://elsewhere.example' };
  const allowed = async (...request) =>
    (await server.api(...request, from)).headers.get('access-control-allow-origin');
  assert.equal(await allowed('POST', '/solve', SMALL_MAZE), '*');
  assert.equal(await allowed('GET', '/solve?width=0', undefined), '*');
  assert.equal(await allowed('POST', '/mazes', SMALL_MAZE), null);
  const methods = async (path) =>
    (await server.api('OPTIONS', path, undefined, from)).headers.get('access-control-allow-methods');
  assert.equal(await methods('/solve'), 'GET, HEAD, POST, OPTIONS');
  assert.equal(await methods('/runs/any'), 'GET, HEAD, OPTIONS');
});

test('an upgrade is checked before the hand-over, which works on a reused connection', async (t) => {
  const server = await serverFor(t);
  const upgrade = (key, version, ...more) =>
    head(
      'GET /api/v1/stream?paused=1',
      'Connection: keep-alive, Upgrade',
      'Upgrade: WebSocket',
      `Sec-WebSocket-Key: ${key}`,
      `Sec-WebSocket-Version: ${version}`,
      ...more,
    );
  const key = Buffer.alloc(16, 7).toString('base64');
  const { socket, until } = await rawConnection(server, upgrade('short', 13));
  await until(/HTTP\/1.1 400[^]*base64/);
  socket.write(upgrade(key, 8));
  await until(/HTTP\/1.1 426[^]*Sec-WebSocket-Version: 13[^]*\}/);
  socket.write(upgrade(key, 13, `Cookie: a=${'b'.repeat(15_000)}`));
  await until(/HTTP\/1.1 101[^]*"hello"[^]*"snapshot"/);
  socket.destroy();
});

test('only compiled-in files are served', async (t) => {
  const server = await serverFor(t);
  for (const path of [
    '/static/../Makefile',
    '/static/%2e%2e/server/http/openapi.json',
    '/static/net',
    '/Makefile',
  ]) {
    const { socket, until } = await rawConnection(server, head(`GET ${path}`));
    assert.equal((await until(/^HTTP\/1.1 (\d+)/))[1], '404', path);
    socket.destroy();
  }
});

test("a user's text cannot forge a log line", async (t) => {
  const server = await serverFor(t, '--log-level', 'debug');
  await server.api('GET', `/solve?${encodeURIComponent('a\r\nerror forged\x1b[2J\u202e')}=1`);
  await eventually(() => / 400 .*\n/.test(server.log()));
  assert.doesNotMatch(server.log(), /forged/);
  for (const line of server.log().trimEnd().split('\n')) {
    assert.match(line, /^\d{4}-\d\d-\d\dT[\d:.]+Z (debug|info|warn) [ -~]+$/);
  }
});

test('a NUL cuts no path, name or value short', async (t) => {
  const server = await serverFor(t);
  // Newer releases of libmicrohttpd refuse these themselves, in their own words.
  for (const path of ['/metrics%00', '/metrics%00x?a']) assert.equal((await call(server.url + path)).status, 400);
  for (const query of ['seed%00x=1', 'seed=1%00x']) {
    assertProblem(await server.api('GET', `/solve?${query}`), 400, /NUL byte/);
  }
  assertOk(await server.api('GET', '/solve?seed=%2500'));
  // One that never becomes a request.
  const unfinished = await rawConnection(server, 'GET /%00 HTTP/1.1\r\nno colon\r\n\r\n');
  await unfinished.closed();
});

test('metrics count what happened, satisfy promtool and are documented', async (t) => {
  const server = await serverFor(t);
  const run = await makeRun(server);
  await new Stream(streamUrl(server, `${run.path}/stream`)).next('snapshot');
  for (const width of [0, 3, 4]) await server.api('GET', `/solve?width=${width}`);

  const solve = 'method="GET",route="/api/v1/solve"';
  assert.equal(await metric(server, `mazecast_http_requests_total{${solve},status="200"}`), 2);
  assert.equal(await metric(server, `mazecast_http_request_duration_seconds_count{${solve}}`), 3);
  await eventually(async () => (await metric(server, 'mazecast_runs')) === 1);
  assert.equal(await metric(server, 'mazecast_viewers'), 1);

  const { text } = await call(`${server.url}/metrics`);
  execFileSync('promtool', ['check', 'metrics'], { input: text });
  assert.ok(!text.includes(run.id));
  const manual = readFileSync(join(root, 'docs/settings.md'), 'utf8');
  for (const [, name] of text.matchAll(/^# TYPE (?:mazecast_)?(\w+)/gm)) {
    assert.ok(manual.includes(`\`${name}\``), name);
  }
});
