// The memory that the compose files give the server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertOk, assertProblem, makeRun, serverFor } from '../support/http.js';
import { root } from '../support/server.js';
import { openStream } from '../support/stream.js';

const memoryOf = (name) => /mem_limit: \$\{MEMORY:-(\w+)\}/.exec(readFileSync(join(root, 'docker', name), 'utf8'))[1];

test("the containers' memory takes the largest mazes that are promised, and refuses a body that swells", async (t) => {
  assert.equal(memoryOf('compose.cluster.yaml'), memoryOf('compose.yaml'));
  const server = await serverFor(t, '--memory', memoryOf('compose.yaml'));
  const solved = assertOk(await server.api('GET', '/solve?generator=binary-tree&width=4096&height=4096&seed=1'));
  assert.equal(solved.results[0].status, 'found');
  const run = await makeRun(server, { maze: { generator: 'binary-tree', width: 1000, height: 1000, seed: 1 } });
  await (await openStream(server, `${run.path}/stream`, { keep: false })).reach(0);
  assertProblem(await server.api('POST', '/solve', `{"goals":[${'{},'.repeat(4_000_000)}{}]}`), 413, /JSON values/);
});
