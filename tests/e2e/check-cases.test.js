// Logs after those of real students' programs get the verdicts in tests/fixtures/logs/expected.tsv.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { mazecast } from '../support/command.js';
import { root } from '../support/server.js';

const fixture = (name) => join(root, 'tests/fixtures/logs', name);
const rows = readFileSync(fixture('expected.tsv'), 'utf8').trim().split('\n').slice(1);

async function check(...args) {
  const { out, err } = await mazecast(['check', ...args, '--json']);
  assert.ok(out, err);
  return JSON.parse(out);
}

for (const [maze, log, options, ok, what] of rows.map((row) => row.split('\t'))) {
  test(`${log} with ${options} is ${ok === 'true' ? 'right' : 'wrong'}`, async () => {
    const verdict = await check(fixture(maze), fixture(log), ...options.split(' '));
    assert.equal(String(verdict.ok), ok, `${what}: ${JSON.stringify(verdict)}`);
  });
}

test('a path with only its start wrong is told just that', async () => {
  const verdict = await check(fixture('wrong-start.json'), fixture('wrong-start.log'), '--algorithm', 'astar');
  assert.equal(verdict.detail, 'The path begins at (0,0), but the start is (0,8).');
});

test('a log of the text file is right for its recipe with --blocks, and without is told so', async () => {
  const args = [fixture('recipe-vs-txt.log'), ...'--algorithm bfs --width 2 --height 1 --seed 1'.split(' ')];
  assert.ok((await check(...args, '--blocks')).ok);
  assert.match((await check(...args)).detail, /--blocks/);
});
