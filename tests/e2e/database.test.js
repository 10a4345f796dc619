// What a server does when its database is frozen, damaged or a standby, and what it tells of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { startPostgres } from '../support/cluster.js';
import { assertOk, assertProblem, makeRun, metric, serverFor } from '../support/http.js';
import { call, eventually, startServer } from '../support/server.js';
import { Stream, streamUrl } from '../support/stream.js';

let first, second;
before(async () => ([first, second] = await Promise.all([startPostgres(), startPostgres()])));
after(() => Promise.all([first.remove(), second.remove()]));

const sql = (postgres, ...commands) =>
  execFileSync('psql', ['--no-psqlrc', ...commands.map((text) => `--command=${text}`), postgres.url]);
const LARGE = { width: 700, height: 700, seed: 1, generator: 'binary-tree' };

test('while PostgreSQL is frozen few reads wait for it, and what needs no database does not wait', async (t) => {
  const maker = await serverFor(t, '--database', first.url);
  const run = await makeRun(maker);
  const maze = assertOk(await maker.api('POST', '/mazes', LARGE), 201);
  const server = await serverFor(t, '--database', first.url, '--workers', 1, '--log-level', 'debug');
  const answers = [];
  const thaw = first.freeze();
  try {
    const paths = [`${run.path}/stream`, run.path, `/mazes/${maze.id}`];
    for (let i = 0; i < 100; i++) server.api('GET', paths[i % 3]).then((answer) => answers.push(answer));
    await eventually(() => metric(server, 'mazecast_queued_jobs{queue="read"}'));
    await new Stream(streamUrl(server, '/stream')).next('steps');
    for (const width of [5, 200]) assertOk(await server.api('GET', `/export?width=${width}&height=${width}`));
    assert.ok(answers.length < 3, 'none of that waited for the reads');
    await eventually(() => answers.length >= 98);
    for (const answer of answers) assertProblem(answer, 503, /try again/);
    assert.ok(server.log().match(/a call timed out/g).length > 90);
  } finally {
    thaw();
  }
  await eventually(async () => (await server.api('GET', run.path)).status === 200);
  assert.equal(assertOk(await server.api('GET', `/mazes/${maze.id}`)).id, maze.id);
});

test('of two hosts in the URL the one that takes writes is used, also after they change places', async (t) => {
  const takeWrites = (postgres, takes) =>
    sql(postgres, `ALTER SYSTEM SET default_transaction_read_only = ${!takes}`, 'SELECT pg_reload_conf()');
  await (await startServer({ database: first.url })).stop();
  takeWrites(first, false);
  const both = first.url.replace(/\/postgres$/, `,${new URL(second.url).host}/postgres`);
  const server = await serverFor(t, '--database', `${both}?application_name=me@example.org`);
  const run = await makeRun(server);
  assert.match(second.dump(), new RegExp(run.id));

  takeWrites(second, false);
  await eventually(async () => (await call(`${server.url}/readyz`)).status === 503);
  takeWrites(first, true);
  const { json } = await eventually(async () => {
    const answer = await server.api('POST', '/runs', {});
    return answer.status === 201 && answer;
  });
  assert.match(first.dump(), new RegExp(json.id));
});

test('a damaged page is called so, and is not worth another try', async (t) => {
  const maker = await startServer();
  const run = await makeRun(maker);
  await maker.stop();
  const page = 4096;
  const file = openSync(maker.database, 'r+');
  const start = Math.floor(readFileSync(file).indexOf('"generator"') / page) * page;
  writeSync(file, Buffer.alloc(page, 0xff), 0, page, start);
  closeSync(file);
  const server = await serverFor(t, '--database', maker.database);
  assertProblem(await server.api('GET', run.path), 500, /damaged.*backup/);
  await eventually(() => /error database: .*malformed/.test(server.log()));
});

test('a host deletes its run on every server, and the store shrinks by it', async (t) => {
  const [here, there] = [await serverFor(t, '--database', first.url), await serverFor(t, '--database', first.url)];
  const empty = await metric(here, 'mazecast_store_bytes');
  const run = await makeRun(here);
  assert.ok((await metric(here, 'mazecast_store_bytes')) > empty);
  const viewer = new Stream(streamUrl(there, `${run.path}/stream`));
  await viewer.next('hello');

  const remove = (token) => here.api('DELETE', run.path, undefined, { Authorization: `Bearer ${token}` });
  assertProblem(await remove('wrong'), 403, /token is wrong/);
  assertOk(await remove(run.host_token), 204);
  assert.equal((await viewer.next('error')).status, 404);
  assertProblem(await there.api('GET', run.path), 404, /no run/);
  assertProblem(await remove(run.host_token), 404, /no run/);
  assert.equal(await metric(here, 'mazecast_store_bytes'), empty);
});

test('a write that fails is counted', async (t) => {
  const server = await serverFor(t, '--max-store-bytes', 1);
  assertProblem(await server.api('POST', '/runs', {}), 507, /full/);
  assert.equal(await metric(server, 'mazecast_store_failed_writes_total'), 1);
  assert.equal(await metric(server, 'mazecast_store_bytes'), 0);
});
