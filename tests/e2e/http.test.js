// HTTP itself: targets, validators, compression, and answers that go piece by piece.
import assert from 'node:assert/strict';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { assertOk, assertProblem, head, makeRun, rawConnection } from '../support/http.js';
import { call, startServer } from '../support/server.js';

let server;
before(async () => (server = await startServer()));
after(async () => assert.equal(await server.stop(), 0));

async function exchange(...lines) {
  const connection = await rawConnection(server, head(...lines, 'Connection: close'));
  await connection.closed();
  return connection.received();
}

/** As it was sent, where fetch would inflate it. */
async function encoded(path, accepted) {
  const headers = accepted ? { 'Accept-Encoding': accepted } : {};
  const response = await new Promise((done) => get(server.url + path, { headers }, done));
  return { headers: response.headers, bytes: await buffer(response) };
}

test('HEAD has no body, whether the answer is whole or would go in pieces', async () => {
  const run = await makeRun(server, { maze: { width: 60, height: 60, seed: 1 } });
  for (const path of [`${run.path}/steps`, `${run.path}/steps?to=1`, '/export?width=400&height=400']) {
    const answer = await exchange(`HEAD /api/v1${path}`, 'Accept-Encoding: gzip');
    assert.match(answer, /^HTTP\/1.1 200/);
    assert.equal(answer.split('\r\n\r\n').slice(1).join('|'), '', path);
  }
});

test('a query takes a thousand goals, and past its limit gets an answer', async () => {
  const goals = (count) => Array.from({ length: count }, (_, i) => `&goal=${i % 70},${1 + Math.floor(i / 70)}`);
  for (const count of [879, 1000]) {
    const { maze } = assertOk(await server.api('GET', `/solve?width=70&height=70&solvers=bfs${goals(count).join('')}`));
    assert.equal(maze.goals.length, count);
  }
  // The first still fits libmicrohttpd's pool, and must not be served after its refusal.
  for (const query of [goals(1200).join(''), goals(4000).join(''), 'a&'.repeat(20_000), 'a'.repeat(90_000)]) {
    assertProblem(await server.api('GET', `/solve?${query}`), 414, /80 KB.*in a body/);
  }
  assert.match(await exchange(`GET /api/v1/solve?${'a'.repeat(99_000)}`), /^HTTP\/1.1 414/);
});

test('a target may be absolute', async () => {
  assert.match(await exchange('GET http://localhost/api/v1/solve?width=3'), /^HTTP\/1.1 200[^]*"width":3,/);
  assert.match(await exchange('GET HTTPS://localhost:1?x=/y'), /^HTTP\/1.1 200[^]*<html/);
  assert.match(await exchange('GET http://localhost%2Fmetrics'), /^HTTP\/1.1 200[^]*<html/);
});

test('If-None-Match: * matches anything that exists', async () => {
  const status = async (path) => (await call(server.url + path, 'GET', undefined, { 'If-None-Match': '*' })).status;
  assert.deepEqual(await Promise.all(['/', '/static/main.js', '/static/none.js'].map(status)), [304, 304, 404]);
  for (const path of ['/algorithms', '/export?width=400&height=400']) {
    assert.match(await exchange(`GET /api/v1${path}`, 'If-None-Match: *'), /^HTTP\/1.1 304[^\r]*(\r\n[^\r]+)*\r\n\r\n$/);
  }
});

test('426 says how to upgrade', async () => {
  const { status, headers } = await server.api('GET', '/stream');
  assert.deepEqual([status, headers.get('upgrade')], [426, 'websocket']);
  assert.match(headers.get('connection'), /upgrade/i);
});

test('large text is gzipped for those who accept it, and is the same inside', async () => {
  const run = await makeRun(server, { maze: { width: 60, height: 60, seed: 1 } });
  for (const path of ['/algorithms', `${run.path}/steps`, '/export?width=400&height=400&seed=1&format=txt']) {
    const plain = await encoded(`/api/v1${path}`);
    const packed = await encoded(`/api/v1${path}`, 'br, gzip;q=0.5');
    assert.deepEqual([plain.headers.vary, packed.headers['content-encoding']], ['Accept-Encoding', 'gzip']);
    assert.ok(gunzipSync(packed.bytes).equals(plain.bytes), path);
    assert.ok(packed.bytes.length < plain.bytes.length / 2, path);
  }
  for (const [path, accepted] of [
    ['/algorithms', 'gzip;q=0, *'],
    ['/algorithms', 'br'],
    ['/server', 'gzip'],
    ['/export?format=png&width=200&height=200', 'gzip'],
  ]) {
    assert.equal((await encoded(`/api/v1${path}`, accepted)).headers['content-encoding'], undefined);
  }
});

test('the page names a few bundled files, which are gzipped, kept for ever and have source maps', async () => {
  const { text } = await call(server.url);
  const files = new Set(text.match(/static\/[^"#]+\.(js|css)\b/g));
  assert.ok(files.size >= 2 && files.size <= 4, [...files].join());
  for (const file of files) {
    const [plain, packed] = [await encoded(`/${file}`), await encoded(`/${file}`, 'gzip')];
    assert.match(packed.headers['cache-control'], /immutable/);
    assert.ok(gunzipSync(packed.bytes).equals(plain.bytes));
    assert.notEqual(plain.headers.etag, packed.headers.etag);
    const map = /sourceMappingURL=(\S+)/.exec(plain.bytes.toString())[1];
    const { json } = await call(new URL(map, `${server.url}/${file}`));
    assert.ok(json.sourcesContent.length > 0);
    assert.doesNotMatch(json.sources.join(' '), /(^| )\//, 'no path of the machine that built it');
  }
  const gone = await call(`${server.url}/static/built/main-AAAAAAAA.js`);
  assert.deepEqual([gone.status, gone.headers.get('cache-control')], [404, 'no-store']);
});
