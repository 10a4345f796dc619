// A client that a third party's generator makes from the served OpenAPI document.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { generate } from 'openapi-typescript-codegen';
import ts from 'typescript';
import { SMALL_MAZE, serverFor } from '../support/http.js';

async function generateClient(t, server) {
  const output = mkdtempSync(join(tmpdir(), 'mazecast-client-'));
  t.after(() => rmSync(output, { recursive: true }));
  const input = (await server.api('GET', '/openapi.json')).json;
  await generate({ input, output, useOptions: true, exportModels: false });
  for (const name of readdirSync(output, { recursive: true }).filter((each) => each.endsWith('.ts'))) {
    const source = readFileSync(join(output, name), 'utf8');
    writeFileSync(join(output, name.replace(/ts$/, 'js')), ts.transpile(source, { module: 'commonjs', target: 'es2022' }));
  }
  const client = createRequire(import.meta.url)(output);
  client.OpenAPI.BASE = server.url;
  return client;
}

test('a generated client sends only what it is given', async (t) => {
  const { DefaultService: api, OpenAPI } = await generateClient(t, await serverFor(t));
  const { id } = await api.storeMaze({ requestBody: SMALL_MAZE });
  assert.equal((await api.solve({ maze: id })).results[0].cost, 13);

  const recipe = { generator: 'kruskal', width: 7, height: 5, seed: '1' };
  const { maze, results } = await api.solveBody({ requestBody: { maze: recipe, solvers: ['bfs'] } });
  assert.deepEqual([maze.recipe.generator, maze.width, results[0].solver], ['kruskal', 7, 'bfs']);
  assert.equal((await api.solve({ ...recipe, goal: ['1,1', '2,2'] })).maze.goals.length, 2);

  const run = await api.createRun({ requestBody: { maze: recipe } });
  OpenAPI.TOKEN = run.host_token;
  const changed = await api.changeRun({ id: run.id, requestBody: { playback: { speed: 3 } } });
  assert.deepEqual([changed.maze.width, changed.playback.speed], [7, 3]);
  await api.deleteRun({ id: run.id });
  await assert.rejects(api.getRun({ id: run.id }), { status: 404 });
});
