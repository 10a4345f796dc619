// Databases written by earlier releases (see tests/fixtures/store/write.js) keep every answer.
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { startPostgres } from '../support/cluster.js';
import { root, startServer, temporaryDatabase } from '../support/server.js';
import { openStream } from '../support/stream.js';

const folder = join(root, 'tests/fixtures/store');

/** `actual` without the fields that were added since `old` was recorded. */
function narrowed(actual, old) {
  if (!actual || !old || typeof old !== 'object') return actual;
  if (Array.isArray(actual)) return actual.map((item, i) => narrowed(item, old[i]));
  return Object.fromEntries(Object.keys(old).map((key) => [key, narrowed(actual[key], old[key])]));
}

/** A server on a copy of the fixture. */
async function serveCopy(t, file) {
  const postgres = file.endsWith('.sql') ? await startPostgres() : undefined;
  const database = postgres?.url ?? temporaryDatabase();
  if (postgres) postgres.restore(file);
  else copyFileSync(file, database);
  const server = await startServer({ database });
  t.after(() => server.stop().finally(() => postgres?.remove()));
  return server;
}

for (const file of readdirSync(folder).filter((name) => /\.(db|sql)$/.test(name))) {
  test(`the database ${file} of a release opens whole`, async (t) => {
    const { mazes, runs, reads = [] } = JSON.parse(readFileSync(join(folder, `${file}.json`)));
    const server = await serveCopy(t, join(folder, file));

    for (const { path, headers, json } of reads) {
      assert.deepEqual(narrowed((await server.api('GET', path, undefined, headers)).json, json), json);
    }
    for (const maze of mazes) {
      assert.deepEqual(narrowed((await server.api('GET', `/mazes/${maze.id}`)).json, maze), maze);
    }
    for (const { host_token: token, ...run } of runs) {
      assert.deepEqual(narrowed((await server.api('GET', `/runs/${run.id}`)).json, run), run);
      const headers = { Authorization: `Bearer ${token}` };
      const moved = await server.api('PATCH', `/runs/${run.id}`, { playback: { position: 1 } }, headers);
      assert.deepEqual(moved.json.playback, { ...run.playback, position: 1, revision: run.playback.revision + 1 });

      const ask = (method, path, body) => server.api(method, `/runs/${run.id}${path}`, body, headers);
      assert.equal((await ask('PATCH', '', { caption: 'New' })).json.caption, 'New');
      assert.equal((await ask('PUT', '/talk', { slides: [] })).status, 200);
      assert.equal((await ask('POST', '/rounds', { kind: 'winner' })).json.round, 1);
      const player = await openStream(server, `/runs/${run.id}/stream`);
      player.send({ type: 'answer', round: 1, player: 'secret', lane: 0 });
      await player.next('accepted');
      assert.equal((await ask('PATCH', '/rounds/1', { open: false })).json.players, 1);
    }
  });
}
