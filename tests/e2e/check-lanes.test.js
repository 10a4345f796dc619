// Logs as lanes, lanes as Posthoc traces, and the walk-through in docs/check.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';

import { Grid } from '../support/searches.js';
import { binary, root, startServer } from '../support/server.js';

let server;
before(async () => (server = await startServer({ args: ['--max-costly-per-minute', '60000000'] })));
after(() => server.stop());

async function ask(method, path, body) {
  const answer = await server.api(method, path, body);
  assert.ok(answer.status < 300, answer.text);
  return answer;
}

async function laneSteps(run, lane) {
  const lines = (await ask('GET', `/runs/${run.id}/steps`)).text.trim().split('\n');
  return lines
    .map((line) => JSON.parse(line))
    .map((step) => (step.events ?? step).filter((event) => event.lane === lane))
    .filter((events) => events.length);
}

const maze = Grid.drawn(['S..', '.#.', '..G']);

test('entry k of a log is step k of its lane, however wrong it is', async () => {
  const expanded = [[0, 0], [7, 7], [2, 1], [1, 1], [0, 0], [1, 0]];
  const solvers = ['bfs', { name: 'log', algorithm: 'bfs', title: 'Mine', expanded }];
  const run = (await ask('POST', '/runs', { maze, solvers })).json;
  const steps = await laneSteps(run, 1);
  const heads = steps.map((events) => events.find((event) => event.op === 'expand')?.at);
  assert.deepEqual(heads.slice(0, expanded.length), [[0, 0], undefined, ...expanded.slice(2)]);
  assert.deepEqual(steps[0].filter((event) => event.op === 'reach').map((event) => event.at), [[1, 0], [0, 1]]);
  assert.equal(run.results[1].status, 'gave_up');
});

test('a lane without a path gets the one that its search implies', async () => {
  const solvers = [{ name: 'log', algorithm: 'dfs', log: '0,0\n0,1\n0,2\n1,2\n' }];
  const [result] = (await ask('POST', '/runs', { maze, solvers })).json.results;
  assert.deepEqual([result.status, result.cost, result.expanded], ['found', 4, 4]);
  assert.deepEqual(result.path, [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]);
});

test('a log is stored with its run', async () => {
  const first = await startServer();
  const solvers = [{ name: 'log', algorithm: 'bfs', log: '# mine\n0,0\n1,0\n2,0\n' }];
  const { id } = (await first.api('POST', '/runs', { maze, solvers })).json;
  await first.stop();
  const second = await startServer({ database: first.database });
  const { check } = (await second.api('GET', `/runs/${id}`)).json.results[0];
  await second.stop();
  assert.deepEqual([check.problem, check.step, check.line, check.position], ['out_of_order', 2, 4, 3]);
  assert.deepEqual(check.cells, [[2, 0], [0, 1]]);
});

test('the Posthoc traces of our own solvers pass the check', async () => {
  const solvers = [
    ...['bfs', 'dfs', 'dijkstra', 'astar', 'greedy'].map((name) => ({ name })),
    { name: 'astar', heuristic: 'euclidean', weight: 1.7 },
    { name: 'greedy', heuristic: 'chebyshev' },
  ];
  for (let seed = 0; seed < 12; seed++) {
    const goals = seed % 3 ? undefined : [[13, 1], [2, 10], [12, 9]];
    const recipe = { generator: 'kruskal', width: 14, height: 11, seed, loops: 1, rooms: 2, terrain: 0.4 };
    const body = { maze: { ...recipe, moves: seed % 2 ? 8 : 4, goals }, solvers };
    for (const [lane, { name, ...options }] of solvers.entries()) {
      const { text } = await ask('POST', `/export?format=posthoc&lane=${lane}`, body);
      const verdict = (await ask('POST', '/check', { maze: body.maze, algorithm: name, ...options, log: text })).json;
      assert.ok(verdict.ok && !verdict.notes, `${name}, seed ${seed}: ${JSON.stringify(verdict)}`);
      const { version, events } = JSON.parse(text);
      assert.equal(version, '1.4.0');
      assert.ok(events.every((event) => event.id > 0 && event.pId !== 0));
      assert.equal(events.filter((event) => event.type === 'expanding').length, verdict.expanded);
      assert.equal(events.filter((event) => event.type === 'path').length, verdict.moves + 1);
      const asYaml = (event) => `  - ${Object.entries(event).map((pair) => pair.join(': ')).join('\n    ')}\n`;
      const log = `version: ${version}\nevents:\n${events.map(asYaml).join('')}`;
      assert.deepEqual((await ask('POST', '/check', { maze: body.maze, algorithm: name, ...options, log })).json, verdict);
    }
  }
});

test('the walk-through works as it is written', (t) => {
  const page = readFileSync(join(root, 'docs/check.md'), 'utf8');
  const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\n\`\`\``, 's').exec(page)[1];
  const cwd = mkdtempSync(join(tmpdir(), 'mazecast-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  const env = { ...process.env, PATH: `${dirname(binary('mazecast'))}:${process.env.PATH}` };
  function run(program) {
    writeFileSync(join(cwd, 'astar.py'), program);
    return execFileSync('sh', ['-ec', `${block('sh')} --json`], { cwd, env, encoding: 'utf8' });
  }
  const program = block('python');
  assert.equal(program.split('\n').length, 25);
  const verdict = JSON.parse(run(program));
  assert.deepEqual([verdict.ok, verdict.cost], [true, verdict.best_cost]);
  assert.throws(
    () => run(program.replace('cost + h(*near)', 'cost + 2 * h(*near)')),
    (error) => error.status === 1 && JSON.parse(error.stdout).detail === block('text'),
  );
  writeFileSync(join(cwd, 'astar.py'), program);
  const check = 'python3 astar.py m.json | mazecast check m.json - --algorithm astar --json';
  for (const [options, cost] of [
    ['', 4],
    ["--edits 'cost:1,0,0;cost:1,1,0'", 4],
    ["--edits 'cost:1,0,0;cost:1,1,0;cost:1,2,0'", null],
  ]) {
    const make = `mazecast generate --generator empty --width 3 --height 3 ${options} --format json`;
    const answer = JSON.parse(
      execFileSync('sh', ['-ec', `${make} > m.json; ${check}`], { cwd, env }),
    );
    assert.deepEqual([answer.ok, answer.best_cost], [true, cost]);
  }
});
