// The frontier list against what solvers then do, and the talks that come with the page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { nextWaiting } from '../../static/hall/frontier.js';
import { readTalk } from '../../static/hall/talk.js';
import { Trek } from '../../static/hall/trek.js';
import { solveStart } from '../../static/model/replica.js';
import { State } from '../../static/model/state.js';
import { makeHall } from '../support/hall.js';
import { assertOk } from '../support/http.js';
import { root, startServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

/** A scene at the start of its race, and the steps from there. */
async function raceOf(query) {
  const stream = await openStream(server, `/stream?mode=all&${query}`);
  await stream.closed();
  const { hello } = stream.last;
  const { width, height, shape } = hello.maze;
  const state = new State(width, height, hello.lanes.length, shape);
  const steps = stream.steps();
  for (const step of steps.splice(0, solveStart(hello))) state.applyStep(step);
  return { scene: { hello, state }, steps };
}

const SOLVERS = [
  'dfs', 'bfs', 'dijkstra', 'greedy', 'astar', 'astar:ties=high-h', 'astar:ties=newest', 'astar:ties=oldest',
  'astar:weight=2', 'astar:heuristic=landmarks', 'bidirectional-bfs', 'jps', 'theta-star',
]; // prettier-ignore
const MAZES = [
  'generator=kruskal&loops=0.8&terrain=0.3',
  'generator=scatter&density=0.2',
  'generator=scatter&density=0.2&moves=8',
  'shape=hex&loops=0.7',
  'shape=circle&loops=0.7',
];

for (const maze of MAZES) {
  test(`the frontier list has the order in which each solver takes its cells, with ${maze}`, async () => {
    const { scene, steps } = await raceOf(`${maze}&width=11&height=8&seed=5&solvers=${SOLVERS}`);
    let compared = 0;
    for (const [index, step] of steps.entries()) {
      scene.state.applyStep(step);
      SOLVERS.forEach((name, lane) => {
        const listed = nextWaiting(scene, lane, 5);
        if (listed.length === 0) return;
        const waiting = listed.map(({ cell }) => cell);
        const open = new Set(waiting);
        const where = `${name} after step ${index}: ${waiting}`;
        let first = true;
        // Until the search changes one of them, they leave in the order listed.
        for (const { op, at } of steps.slice(index + 1).flat().filter((event) => event.lane === lane && event.at)) {
          const cell = scene.state.cellAt(at);
          if (op === 'reach' && open.has(cell)) break;
          if (op !== 'expand' || (!first && !open.has(cell))) continue;
          const [next, ...rest] = listed.filter((each) => open.has(each.cell));
          const equals = rest.slice(0, [...rest, {}].findIndex(({ byChance }) => !byChance));
          assert.ok([next, ...equals].some((each) => each.cell === cell), `${where}, but took ${cell}`);
          open.delete(cell);
          first = false;
          compared++;
        }
      });
    }
    assert.ok(compared > 500);
  });
}

for (const maze of ['moves=8&terrain=0.3', 'shape=hex', 'shape=triangle', 'shape=circle']) {
  test(`a walk along the best path costs what the server says, with ${maze}`, async () => {
    const query = `${maze}&width=9&height=7&loops=0.5&seed=2&solvers=dijkstra`;
    const { scene } = await raceOf(query);
    const [{ path, cost }] = assertOk(await server.api('GET', `/solve?${query}`)).results;
    const trek = new Trek(() => scene);
    const { lattice } = scene.state;
    for (let move = 1; move < path.length; move++) {
      const [[fromX, fromY], [x, y]] = [lattice.centre(path[move - 1]), lattice.centre(path[move])];
      assert.ok(trek.push([x - fromX, y - fromY]));
    }
    assert.deepEqual([trek.cells, trek.finished], [path.slice(1), true]);
    assert.ok(Math.abs(trek.cost - cost) < 0.001);
  });
}

for (const name of ['lessons', 'search']) {
  test(`every slide of the talk "${name}" opens within its race, and its question can be asked`, async () => {
    const talk = readTalk(readFileSync(`${root}/static/hall/talks/${name}.json`));
    const hall = await makeHall(server);
    assertOk(await hall.host('PUT', '/talk', talk));
    for (const { title, maze, solvers, position, question } of talk.slides) {
      const run = assertOk(await hall.patch({ maze, solvers, playback: { position, paused: true } }));
      assert.ok(position === 'end' || (position > run.phases.at(-1).from && position < run.step_count), title);
      if (question) await hall.open(question);
    }
  });
}

test('a talk file may be UTF-16, and a wrong one is refused by its slide', () => {
  const talk = { slides: [{ maze: {}, solvers: [{ name: 'bfs' }], caption: 'é' }] };
  assert.deepEqual(readTalk(Buffer.from(`\ufeff${JSON.stringify(talk)}`, 'utf16le')), talk);
  assert.throws(() => readTalk(Buffer.from('{"slides": [')), /A talk is a JSON file/);
  assert.throws(() => readTalk(Buffer.from('{"width": 3}')), /no list of slides/);
  assert.throws(() => readTalk(Buffer.from('{"slides": [{"maze": {}}]}')), /Slide 1 has no solvers/);
});
