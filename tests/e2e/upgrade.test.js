// Databases written by earlier releases (see tests/fixtures/store/write.js) keep every answer.
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, startServer, temporaryDatabase } from '../support/server.js';

const folder = join(root, 'tests/fixtures/store');

/** `actual` without the fields that were added since `old` was recorded. */
function narrowed(actual, old) {
  if (!actual || !old || typeof old !== 'object') return actual;
  if (Array.isArray(actual)) return actual.map((item, i) => narrowed(item, old[i]));
  return Object.fromEntries(Object.keys(old).map((key) => [key, narrowed(actual[key], old[key])]));
}

for (const file of readdirSync(folder).filter((name) => name.endsWith('.db'))) {
  test(`${file} opens whole`, async (t) => {
    const { mazes, runs } = JSON.parse(readFileSync(join(folder, file.replace(/db$/, 'json'))));
    const database = temporaryDatabase();
    copyFileSync(join(folder, file), database);
    const server = await startServer({ database });
    t.after(() => server.stop());

    for (const maze of mazes) {
      assert.deepEqual(narrowed((await server.api('GET', `/mazes/${maze.id}`)).json, maze), maze);
    }
    for (const { host_token: token, ...run } of runs) {
      assert.deepEqual(narrowed((await server.api('GET', `/runs/${run.id}`)).json, run), run);
      const headers = { Authorization: `Bearer ${token}` };
      const moved = await server.api('PATCH', `/runs/${run.id}`, { playback: { position: 1 } }, headers);
      assert.deepEqual(moved.json.playback, { ...run.playback, position: 1, revision: run.playback.revision + 1 });
    }
  });
}
