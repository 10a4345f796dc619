// `mazecast grade` on real programs: the courses' styles, programs that misbehave, and the guide.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { file, mazecast, scratch } from '../support/command.js';
import { binary, root, startServer } from '../support/server.js';

const fixture = (name) => join(root, 'tests/fixtures/programs', name);
const python = (name, ...args) => ['python3', '-S', fixture(name), ...args];
const saved = (name) => readFileSync(join(scratch, name), 'utf8');

async function grade(options, command) {
  const { code, out, err } = await mazecast(['grade', ...options.split(' '), '--report', 'json', '--', ...command]);
  assert.ok(out, err);
  const report = JSON.parse(out);
  assert.equal(code, report.ok ? 0 : 1, err);
  return report.submissions;
}

function compiled(name, ...flags) {
  mkdirSync(join(scratch, name), { recursive: true });
  execFileSync('cc', [...flags, fixture('astar.c'), '-o', join(scratch, name, 'astar')]);
  return `./${name}/astar`;
}

for (const [style, options, command, coordinates] of [
  ['CS50', '--algorithm dfs --format txt', python('frontier.py', 'dfs', '{}'), 'row-col'],
  ['Pacman', '--algorithm ucs --format lay', python('pacman.py'), 'y-up'],
  ['Red Blob Games', '--algorithm astar --format graph --costs --moves 8', python('graph.py', '{}'), 'xy'],
  ['Red Blob Games, on a circle', '--algorithm astar --format graph --shape circle', python('graph.py', '{}'), 'xy'],
]) {
  test(`a right program in the style of ${style} passes`, async () => {
    const [result] = await grade(options, command);
    assert.deepEqual([result.ok, result.coordinates], [true, coordinates], result.detail);
    assert.ok(result.runs <= 40);
  });
}

test('a failure is saved small, fails `check` alike, and its link opens on the wrong step', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const [result] = await grade(`--algorithm astar --format txt --server ${server.url}`, [compiled('bug', '-DNO_DECREASE_KEY')]);
  const rows = saved(result.maze_file).trim().split('\n');
  assert.ok((rows.length - 2) * (rows[0].length - 2) <= 30, rows.join('\n'));
  const again = await mazecast(`check ${result.maze_file} ${result.log_file} --algorithm astar --json`);
  assert.ok(JSON.parse(again.out).detail.startsWith(result.detail), again.out);
  const run = (await server.api('GET', `/runs/${result.link.split('/').at(-1)}`)).json;
  assert.deepEqual([run.playback.paused, run.playback.position], [true, run.results[0].check.position]);
  assert.equal(run.results[0].check.step, result.step);
});

test('with a seed each folder gets mazes of its own, and a missing program fails only itself', async () => {
  compiled('ada');
  const results = await grade('--algorithm astar --format txt --seed 7 --each ada nobody', ['{each}/astar']);
  assert.deepEqual(results.map(({ submission, seed, problem }) => [submission, seed, problem]),
    [['ada', '7/ada', undefined], ['nobody', '7/nobody', 'cannot_run']]);
});

test('an exception may say that there is no path, and the gradebook takes its form from its name', async () => {
  const thrower = file('thrower.sh', `"$@" 2> /dev/null && exit
printf 'Exception in thread "main": the goal is unreachable\\n\\tat Main.main(Main.java:9)\\n' >&2; exit 1`);
  const program = python('frontier.py', 'dfs', '{}');
  const { code, err } = await mazecast(['grade', '--algorithm', 'dfs', '--format', 'txt', '-o', 'book.csv', '--', 'sh', thrower, ...program]);
  assert.equal(code, 0, err);
  assert.match(saved('book.csv'), /^submission,ok,.*\nsh,true,1,26,26,/);
});

test('expansions on standard error are judged, and saved with the log', async () => {
  const split = file('split.sh', '"$@" > out; grep -v path out >&2; grep path out');
  const [right] = await grade('--algorithm astar --format txt', ['sh', split, compiled('quiet')]);
  assert.deepEqual([right.ok, right.notes[0]], [true, 'The expansions are read from standard error.']);
  const [wrong] = await grade('--algorithm bfs --format txt', ['sh', split, './quiet/astar']);
  const again = await mazecast(`check ${wrong.maze_file} ${wrong.log_file} --algorithm bfs --json`);
  assert.deepEqual([wrong.problem, JSON.parse(again.out).step], ['out_of_order', wrong.step]);
});

test('any words may say that there is no path, but silence may not', async () => {
  const reworded = (words) => ['sh', '-c', `${compiled('words')} | sed 's/^no path$/${words}/I'; echo Fertig`];
  const [right] = await grade('--algorithm astar --format txt', reworded('Kein Weg'));
  assert.match(right.notes.join(), /taken to say so: "Kein Weg"/);
  assert.equal((await grade('--algorithm astar --format txt', reworded('')))[0].problem, 'missing_path');
});

for (const [what, script, problem] of [
  ['hangs', 'exec sleep 600', 'timed_out'],
  ['crashes', 'kill -SEGV $$', 'crashed'],
  ['exits with an error', 'exit 3', 'crashed'],
  ['floods its output', 'exec yes 0,0', 'flooded'],
  ['forks', 'sleep 600 & echo $! > pid; echo 0,0', 'forked'],
  ['prints nothing', 'true', 'unreadable'],
]) {
  test(`a program that ${what} is told so, with the end of its standard error`, async () => {
    const options = `--algorithm bfs --timeout ${problem === 'timed_out' ? 1.5 : 60}`;
    const [result] = await grade(options, ['sh', '-c', `echo $$ > pid; echo last words >&2; ${script}`]);
    assert.deepEqual([result.problem, result.stderr], [problem, 'last words']);
    assert.throws(() => process.kill(Number(saved('pid')), 0), /ESRCH/);
  });
}

test('a wrong command line is refused before anything runs', async () => {
  for (const [args, cause] of [
    ['--algorithm astar', /program after --/],
    ['-- true', /algorithm is missing/],
    ['--algorithm astar -- ./absent', /cannot run/],
    ['--algorithm astar --each a b -- true', /put \{each\}/],
    ['--algorithm astar --format txt --costs -- true', /txt holds no costs/],
    ['--algorithm astar --format svg -- true', /not svg/],
    ['--algorithm astar --shape hex --format txt -- true', /needs --format json or graph/],
  ]) {
    const { code, err } = await mazecast(`grade ${args}`);
    assert.equal(code, 2);
    assert.match(err, cause);
  }
});

test("the teacher's guide works as it is written", () => {
  const page = readFileSync(join(root, 'docs/check.md'), 'utf8');
  const guide = page.slice(page.indexOf('## A guide for teachers'), page.indexOf('### It is no sandbox'));
  const program = /```python\n(.*?)```/s.exec(page)[1];
  for (const name of ['ada', 'bob']) mkdirSync(join(scratch, 'class', name), { recursive: true });
  file('astar.py', program);
  file('class/ada/astar.py', program);
  file('class/bob/astar.py', program.replace(' or cost < g[near]', ''));
  const env = { ...process.env, PATH: `${binary('.')}:${process.env.PATH}` };
  const runs = [...guide.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) =>
    spawnSync('sh', ['-ec', script], { cwd: scratch, env, encoding: 'utf8' }));
  assert.deepEqual(runs.map((run) => run.status), [0, 0, 1, 1, 1], runs.map((run) => run.stderr).join(''));
  assert.ok(runs[2].stdout.includes(/```text\n(.*?)```/s.exec(guide)[1]), runs[2].stdout);
  assert.match(saved('grades.csv'), /^submission,ok,score,.*\nclass\/ada,true,10,.*\nclass\/bob,false,0,\d+,\d+,\w+,"Step/);
  const { score, tests } = JSON.parse(saved('results.json'));
  assert.deepEqual([score, tests[0].status, tests[0].max_score], [0, 'failed', 10]);
  assert.match(tests[0].output, /\[ \] is where it goes wrong/);
});
