// The page's model, in Node, against the real server. Snapshots come from the C apply function,
// so these also show that C and JavaScript agree.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { distancesFrom } from '../../static/model/distances.js';
import { Journal } from '../../static/model/journal.js';
import { describeBuilding, describeSearch } from '../../static/model/narration.js';
import { priorsBefore } from '../../static/model/prior.js';
import { phaseOf, Replica } from '../../static/model/replica.js';
import { State } from '../../static/model/state.js';
import { startServer } from '../support/server.js';
import { plainState } from '../support/state.js';
import { tracesFrom } from '../support/traces.js';

const server = await startServer();
after(() => server.stop());
const catalogue = (await server.api('GET', '/algorithms')).json;
const { allSteps, snapshotAt } = tracesFrom(server);

function replay({ maze, lanes }, steps) {
  const state = new State(maze.width, maze.height, lanes.length, maze.shape);
  const journal = new Journal(state);
  journal.hold(steps);
  journal.moveTo(journal.end);
  return state;
}

/** At places spread over every phase, a snapshot equals a replay, and goes on to the same end. */
async function checkSnapshots(query) {
  const { hello, steps } = await allSteps(query);
  const end = plainState(replay(hello, steps));
  const shares = [0.1, 0.5, 1];
  const positions = hello.phases.flatMap(({ from, to }) =>
    shares.map((share) => Math.ceil(from + (to - from) * share)),
  );
  // One replica for all, since it reuses the arrays of earlier snapshots.
  const replica = new Replica();
  for (const position of new Set([0, ...positions])) {
    const { state } = await snapshotAt(query, position, replica);
    assert.deepEqual(
      plainState(state),
      plainState(replay(hello, steps.slice(0, position))),
      `${query} at ${position}`,
    );
    assert.ok(replica.takeSteps({ from: position, steps: steps.slice(position) }));
    assert.deepEqual(plainState(state), end, `${query} from ${position}`);
  }
}

const EXTRAS = 'loops=0.4&rooms=1&loot=3&terrain=0.3&edits=wall:4,4,e;open:2,2,s;cost:5,5,9';
const GENERATOR_QUERIES = [
  ...catalogue.generators.map(
    ({ name }) => `generator=${name}&width=14&height=10&seed=4&solvers=bfs`,
  ),
  ...['hex', 'triangle', 'circle'].map(
    (shape) => `shape=${shape}&width=9&height=5&seed=4&loops=0.3&solvers=astar`,
  ),
];
const SOLVER_QUERIES = catalogue.solvers.flatMap(({ name }) => [
  `width=9&height=8&seed=2&${EXTRAS}&solvers=${name},bfs`,
  `generator=scatter&width=11&height=9&seed=2&moves=8&solvers=${name}`,
]);

test('a snapshot plus later steps equals a full replay, for every generator', async () => {
  for (const query of GENERATOR_QUERIES) await checkSnapshots(query);
});

test('a snapshot plus later steps equals a full replay, for every solver', async () => {
  for (const query of SOLVER_QUERIES) await checkSnapshots(query);
});

test('a snapshot in several parts equals a replay', async () => {
  const query = 'generator=binary-tree&width=260&height=200&seed=1&solvers=bfs,astar';
  const { hello, steps } = await allSteps(query);
  const { state, parts } = await snapshotAt(query, steps.length - 500);
  assert.ok(parts > 1);
  assert.deepEqual(plainState(state), plainState(replay(hello, steps.slice(0, -500))));
});

test('a step back through the journal gives the state before, for every algorithm', async () => {
  for (const query of [...GENERATOR_QUERIES, ...SOLVER_QUERIES]) {
    const { hello, steps } = await allSteps(query);
    const journal = new Journal(replay(hello, []));
    journal.hold(steps);
    let undone = 0;
    for (let position = 0; position + 3 <= steps.length; position += 3 + (steps.length >> 5)) {
      journal.moveTo(position);
      const before = plainState(journal.state);
      journal.moveTo(position + 3);
      if (!journal.reaches(position)) continue;
      journal.moveTo(position);
      assert.deepEqual(plainState(journal.state), before, `${query} at ${position}`);
      undone++;
    }
    assert.ok(undone > 0, query);
  }
});

test('every step of every algorithm has a sentence', async () => {
  for (const query of [...GENERATOR_QUERIES, ...SOLVER_QUERIES]) {
    const { hello, steps } = await allSteps(query);
    const scene = { hello, state: replay(hello, []) };
    for (const step of steps.slice(0, 1000)) {
      scene.state.priors = priorsBefore(scene.state, step);
      scene.state.applyStep(step);
      const sentence =
        phaseOf(scene) === 'solve' ? describeSearch(scene, 0) : describeBuilding(step);
      assert.match(sentence, /^[A-Z].*\.$/);
      assert.doesNotMatch(
        sentence,
        /undefined|NaN|null|Nothing has been|Ready to start/,
        `${query} at ${scene.state.position}`,
      );
    }
  }
});

test('the distance layer agrees with breadth-first search', async () => {
  for (const moves of [4, 8]) {
    const query = `generator=scatter&width=30&height=20&seed=9&edits=wall:4,4,e;wall:7,7,s&moves=${moves}&solvers=bfs`;
    const { hello, steps } = await allSteps(query);
    const state = replay(hello, steps);
    const distances = distancesFrom(state, state.cellAt(hello.maze.start), moves);
    assert.equal(distances.moves[state.cellAt(hello.maze.goals[0])], hello.lanes[0].moves);
  }
});

test('a mouse’s notes and pose are the same by snapshot, by steps and by stepping back', async () => {
  const commands =
    'setColor 1 1 G\nmoveForward\nsetWall 2 2 n\nsetText 1 1 7\nturnRight45\nclearWall 2 2 n\nturnRight45\nmoveForwardHalf\nclearAllColor\nmoveForward 9\n';
  const maze = {
    generator: 'empty',
    width: 5,
    height: 5,
    seed: '1',
    start: [0, 4],
    goals: [[4, 0]],
  };
  const solvers = [{ name: 'mouse', commands }];
  const { json: run } = await server.api('POST', '/runs', { maze, solvers });
  const ofRun = tracesFrom(server, `runs/${run.id}/`);
  const { hello, steps } = await ofRun.allSteps('');
  const journal = new Journal(replay(hello, []));
  journal.hold(steps);
  journal.moveTo(steps.length);
  const seen = new Set();
  for (let position = steps.length; position > hello.phases.at(-1).from; position--) {
    journal.moveTo(position);
    for (const { walls, color, text } of journal.state.lanes[0].notes.values())
      seen.add(`${walls || ''}${color}${text}`);
    const playback = { position, paused: true };
    await server.api(
      'PATCH',
      `/runs/${run.id}`,
      { playback },
      { authorization: `Bearer ${run.host_token}` },
    );
    assert.deepEqual(
      plainState((await ofRun.snapshotAt('')).state),
      plainState(journal.state),
      `at ${position}`,
    );
  }
  assert.ok(seen.has('G') && seen.has('G7') && seen.has('1'));
});
