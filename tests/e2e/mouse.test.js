// `mazecast mouse`, with real programs, and their recordings on a real server.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { file, launch, mazecast, output, scratch } from '../support/command.js';
import { assertOk, assertProblem, serverFor } from '../support/http.js';
import { binary, corpus, eventually, needsCorpus, root } from '../support/server.js';
import { openStream } from '../support/stream.js';

const FLOOD = ['--', 'python3', join(root, 'client/examples/mouse.py')];
const SMALL = join(root, 'tests/fixtures/mms/7x6.txt');
const CONTEST = join(root, 'tests/fixtures/mms/16x16.txt');

async function shellMouse(script, ...options) {
  const { code, out, err } = await mazecast(['mouse', SMALL, '--json', ...options, '--', 'sh', '-c', script]);
  assert.ok(out, err);
  return { code, ...JSON.parse(out).results[0] };
}

test('the walk-through for a first mouse prints what the page says', async () => {
  const page = readFileSync(join(root, 'docs/mouse.md'), 'utf8');
  const [program, script, shown] = [...page.matchAll(/```\w*\n(.*?)```/gs)].map((match) => match[1]);
  file('left.py', program);
  const { code, out } = await launch('sh', ['-c', script], { PATH: `${binary('.')}:${process.env.PATH}` }).ended;
  assert.deepEqual([code, out], [1, shown]);
});

test('a program that sends a recorded session gets the replies of the real simulator', async () => {
  const rows = readFileSync(join(root, 'tests/fixtures/mms/7x6-wander.tsv'), 'utf8').split('\n').slice(1, -1);
  const [commands, replies] = [0, 1].map((column) => rows.map((row) => row.split('\t')[column]).filter(Boolean));
  file('commands', `${commands.join('\r\n')}\r\n`);
  await shellMouse(`cat commands; head -n ${replies.length} > replies`);
  assert.deepEqual(readFileSync(join(scratch, 'replies'), 'utf8').trim().split('\n'), replies);
});

test('a mouse that never exits is ended, and its row says at which limit', async () => {
  const cases = [
    ['move_limit', 'while echo turnLeft && read reply; do :; done', '--max-moves', '50'],
    ['time_limit', 'while echo turnLeft; do sleep 0.05; done', '--timeout', '0.3'],
    ['silence', 'read never', '--silence', '0.1'],
    ['standing', 'yes wasReset'],
    ['flood', 'cat /dev/zero'],
  ];
  for (const [ended, ...how] of cases) {
    const row = await shellMouse(...how);
    assert.deepEqual([row.ended, row.code, row.reached, row.score], [ended, 1, false, 2000]);
    if (ended === 'move_limit') assert.equal(row.total.turns, 50);
  }
});

test('a crash shows its standard error, unknown commands are named, and nothing is left running', async () => {
  const script = String.raw`sleep 100 & echo $! > pid; echo fly; echo fly 2; printf '\033[2J\n'; echo broke >&2; kill -SEGV $$`;
  const { code, out } = await mazecast(['mouse', SMALL, '--', 'sh', '-c', script]);
  assert.equal(code, 1);
  assert.match(out, /crash\n.*Segmentation fault.*\| broke\n.*fly: 2\n {2}\?\[2J: 1\n/s);
  const pid = Number(readFileSync(join(scratch, 'pid'), 'utf8'));
  await eventually(() => {
    try {
      return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return true;
    }
  });
});

test('a folder gets a row for each maze, and a file that is no maze does not stop the rest', async () => {
  mkdirSync(join(scratch, 'mazes/more'), { recursive: true });
  for (const [seed, name] of ['m10.txt', 'm9.txt', 'more/=m.num'].entries()) {
    await output(`generate --generator micromouse --seed ${seed} --format ${seed < 2 ? 'micromouse' : 'num'} -o mazes/${name}`);
  }
  file('mazes/README.md', 'Mazes.');
  const report = JSON.parse(await output(['mouse', 'mazes', '--json', ...FLOOD]));
  assert.deepEqual(report.results.map((row) => [row.maze, row.reached, row.wrong_walls]), ['m9.txt', 'm10.txt', 'more/=m.num'].map((name) => [`mazes/${name}`, true, 0]));
  assert.equal(report.summary.worst[0].score, Math.max(...report.results.map((row) => row.score)));

  file('mazes/empty.txt', '');
  const { code, out } = await mazecast(['mouse', 'mazes', '--csv', ...FLOOD]);
  assert.equal(code, 1);
  assert.match(out, /^maze,reached,score,.*\nmazes\/empty.txt,false,,.*bad_maze.*is empty"\nmazes\/m9.txt,true,/);
});

test('a failure says so when the ends are not where mice expect them', async () => {
  const report = async (...ends) => (await mazecast(['mouse', CONTEST, ...ends, '--', 'true'])).out;
  assert.doesNotMatch(await report(), /Most mice/);
  assert.match(await report('--goal', '3,3'), /goals are elsewhere/);
  assert.match(await report('--start', '3,3'), /start is elsewhere/);
});

test('a wrong call of mouse is refused with its cause, before any program runs', async () => {
  const cases = [
    [[SMALL, 'python3'], /then --, then the command/],
    [['nowhere.txt', ...FLOOD], /nowhere.txt: No such file/],
    [[SMALL, '--', 'no-such-mouse'], /no-such-mouse/],
    [[SMALL, CONTEST, '--share', ...FLOOD], /one maze, not 2/],
    [[SMALL, '--csv', '-o', 'scores.csv', ...FLOOD], /saves the recording.*> scores.csv/],
    [[SMALL, CONTEST, '--speed', '3', ...FLOOD], /unknown option "speed"/],
  ];
  for (const [args, message] of cases) {
    const { code, err } = await mazecast(['mouse', ...args]);
    assert.equal(code, 2, err);
    assert.match(err, message);
  }
});

test('a shared mouse races others, and its snapshots say what its steps do', async (t) => {
  const server = await serverFor(t);
  const rival = String.raw`printf '%s\n' 'setWall 0 0 n' 'setText 0 0 <b>"\' 'setColor 0 0 R' moveForwardHalf 'moveForward 99'; head -n 2 >&2`;
  await mazecast(['mouse', CONTEST, '--title', 'Rival', '-o', 'rival.json', '--', 'sh', '-c', rival]);
  const options = ['--share', '--server', server.url, '--with', 'rival.json', '--solvers', 'flood-fill', '--json'];
  const { results, run } = JSON.parse(await output(['mouse', CONTEST, ...options, ...FLOOD]));
  assert.deepEqual(run.results.map(({ title, status }) => `${title} ${status}`), ['mouse.py found', 'Rival gave_up', 'Flood fill (micromouse) found']);
  for (const [name, figure] of Object.entries(run.results[0].mouse)) assert.deepEqual(results[0][name], figure);
  assert.deepEqual([run.results[1].mouse.wrong_walls, run.results[1].mouse.crashes], [1, 1]);

  const all = await openStream(server, `/runs/${run.id}/stream?mode=all`);
  await all.closed();
  assert.deepEqual(all.steps()[1].filter(({ op, lane }) => op === 'pose' && lane === 1), [{ op: 'pose', lane: 1, at: [0, 14], heading: 0, side: 's', score: 2000 }]);
  const viewer = await openStream(server, `/runs/${run.id}/stream`);
  viewer.send({ type: 'playback', position: 90, paused: true });
  await viewer.reach(90);
  viewer.send({ type: 'resync' });
  const { lanes } = await viewer.next('snapshot', ({ position }) => position === 90);
  for (const lane of [0, 1]) {
    const events = all.steps().slice(0, 90).flat().filter((event) => event.lane === lane);
    const notes = Array(256).fill({ walls: 0 });
    for (const note of events.filter(({ op }) => op === 'note')) notes[note.at[1] * 16 + note.at[0]] = note;
    assert.deepEqual(lanes[lane].pose, events.findLast(({ op }) => op === 'pose'));
    assert.equal(lanes[lane].believed, notes.map(({ walls }) => walls.toString(16)).join(''));
    assert.equal(lanes[lane].colors, notes.map(({ color }) => color ?? '.').join(''));
    assert.deepEqual(lanes[lane].texts, notes.map(({ text }) => text ?? ''));
  }
  assert.equal(lanes[1].texts[240], '<b>"\\');
  assert.match(await output(['watch', server.url + run.url, '--json']), /"op":"pose"/);

  const saved = JSON.parse(readFileSync(join(scratch, 'rival.json'), 'utf8'));
  const elsewhere = await server.api('POST', '/solve', { ...saved, maze: { width: 3, height: 1 } });
  assert.match(assertOk(elsewhere).results[0].reason, /another maze.*line \d/);
  assertProblem(await server.api('POST', '/runs', { solvers: [{ name: 'mouse', commands: 'rm -rf' }] }), 422, /line 1/);
  const mismatch = await mazecast(['mouse', SMALL, ...options, ...FLOOD]);
  assert.deepEqual([mismatch.code, /another maze/.test(mismatch.err)], [2, true]);
});

test('every contest maze can be run', needsCorpus, async () => {
  const { out } = await mazecast(['mouse', join(corpus, 'micromouse'), '--json', '--', 'echo', 'moveForward']);
  const { results } = JSON.parse(out);
  assert.ok(results.length >= 41);
  assert.deepEqual(results.filter((row) => row.moves !== 1), []);
});
