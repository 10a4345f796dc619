// The settings that the compose files give the server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertOk, assertProblem, makeRun } from '../support/http.js';
import { binary, root, startServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

const numberOf = (text) => parseInt(text) * 1024 ** (1 + 'KMG'.indexOf(text.at(-1).toUpperCase()));

function readCompose(name) {
  const text = readFileSync(join(root, 'docker', name), 'utf8');
  const settings = [...text.matchAll(/(MAZECAST_(?:WORKERS|MAX_\w+)): \$\{\1:-(\w+)\}/g)];
  const env = Object.fromEntries(settings.map(([, variable, value]) => [variable, value]));
  return { env, limit: numberOf(/mem_limit: \$\{MEMORY:-(\w+)\}/.exec(text)[1]) };
}

/** The sum in docs/settings.md. */
function ceiling(env) {
  const help = execFileSync(binary('mazecast-server'), ['--help'], { encoding: 'utf8' });
  const max = (name) =>
    numberOf(
      env[`MAZECAST_MAX_${name.toUpperCase().replaceAll('-', '_')}`] ??
        new RegExp(`^ {2}--max-${name} .*\\(default (\\w+)\\)`, 'm').exec(help)[1],
    );
  const trace = 30 * max('trace-events');
  const job = Math.max(24 * max('cells'), trace, max('parsed-bytes') + 2 * max('body-bytes'));
  const held = max('cache-bytes') + max('snapshot-bytes') + 1.5 * max('buffered-bytes');
  const sockets = 1024 * (192 * max('connections') + 4 * max('viewers'));
  return held + sockets + numberOf(env.MAZECAST_WORKERS) * job + 2 * trace;
}

const single = readCompose('compose.yaml');

test("the server's memory ceiling fits the container's limit", () => {
  assert.deepEqual(readCompose('compose.cluster.yaml'), single);
  assert.ok(ceiling(single.env) <= single.limit, `${ceiling(single.env)} bytes`);
});

test('those settings take the largest mazes that are promised, and refuse a body that swells', async (t) => {
  const server = await startServer({ env: single.env });
  t.after(async () => assert.equal(await server.stop(), 0));
  const solved = assertOk(await server.api('GET', '/solve?generator=binary-tree&width=4096&height=4096&seed=1'));
  assert.equal(solved.results[0].status, 'found');
  const run = await makeRun(server, { maze: { generator: 'binary-tree', width: 1000, height: 1000, seed: 1 } });
  await (await openStream(server, `${run.path}/stream`, { keep: false })).reach(0);
  assertProblem(await server.api('POST', '/solve', `{"goals":[${'{},'.repeat(2_000_000)}{}]}`), 413, /JSON values/);
});
