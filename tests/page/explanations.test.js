// What the page says of a step, and the pseudocode that it lights, against an independent account.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { litLines } from '../../static/model/cues.js';
import { excess, laneTitles, peakOf, rankings } from '../../static/model/lanes.js';
import { describeSearch } from '../../static/model/narration.js';
import { phaseOf, solveStart } from '../../static/model/replica.js';
import { startServer } from '../support/server.js';
import { tracesFrom } from '../support/traces.js';

const server = await startServer();
after(() => server.stop());
const { play, snapshotAt } = tracesFrom(server);
const catalogue = (await server.api('GET', '/algorithms')).json;

const MAZES = [
  'width=9&height=8&seed=1&loops=0.6&terrain=0.3&loot=3',
  'generator=scatter&width=12&height=9&seed=2&moves=8&loot=2',
  'generator=scatter&width=9&height=9&seed=5&moves=8&terrain=0.4',
  'shape=hex&width=7&height=6&seed=3&loops=0.5&terrain=0.6',
  // A goal that no wall leads to.
  'generator=empty&width=7&height=7&seed=1&start=0,1&goal=3,3',
];
const say = (scene) => describeSearch(scene, 0).replaceAll('\u00a0', '');
const name = (at) => `(${at})`;
const rounded = (value) => String(Math.round(value * 100) / 100);
const several = (cells) => (new Set(cells).size === 1 ? cells[0] : `${new Set(cells).size} cells`);

function litText(algorithm, scene) {
  const lit = litLines(algorithm, scene, 0);
  return algorithm.pseudocode.filter((_, line) => lit[line]).join('\n');
}

/** The steps in which lane 0 searches. */
async function* searching(query) {
  for await (const { scene, step } of play(query)) {
    const { hello, state } = scene;
    if (state.position > solveStart(hello) + 300) return;
    if (phaseOf(scene) === 'solve' && state.position <= hello.lanes[0].search_end)
      yield { scene, step };
  }
}

/** A textbook best-first search, which is told only how to break ties. */
class Reference {
  open = new Map();
  closed = new Set();

  constructor({ hello, state }, weight) {
    Object.assign(this, { state, weight, ...hello.maze });
    this.open.set(name(this.start), { at: this.start, g: 0 });
  }

  h([x, y]) {
    const [dx, dy] = [Math.abs(x - this.goals[0][0]), Math.abs(y - this.goals[0][1])];
    return this.weight * (dx + dy - (this.moves === 8 ? (2 - Math.SQRT2) * Math.min(dx, dy) : 0));
  }

  passes([x, y], dx, dy) {
    if (dx && dy) {
      const corners = [this.passes([x, y], dx, 0), this.passes([x, y], 0, dy)];
      return (
        !corners.includes(false) &&
        this.passes([x + dx, y], 0, dy) &&
        this.passes([x, y + dy], dx, 0)
      );
    }
    const wall = dx ? (dx > 0 ? 2 : 8) : dy > 0 ? 4 : 1;
    return (
      !(this.state.walls[y * this.width + x] & wall) &&
      this.state.terrain[(y + dy) * this.width + x + dx] > 0
    );
  }

  expand(at) {
    const least = Math.min(...[...this.open.values()].map((node) => node.g + this.h(node.at)));
    const { g } = this.open.get(name(at));
    this.open.delete(name(at));
    this.closed.add(name(at));
    const result = { g, least, added: [], lowered: [] };
    if (name(at) === name(this.goals[0])) return result;
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        const next = [at[0] + dx, at[1] + dy];
        if ((dx && dy && this.moves === 4) || !(dx || dy) || !this.passes(at, dx, dy)) continue;
        const cost = g + Math.hypot(dx, dy) * this.state.terrain[next[1] * this.width + next[0]];
        const old = this.open.get(name(next))?.g;
        if (this.closed.has(name(next)) || old <= cost + 1e-9) continue;
        if (old === undefined) result.added.push(name(next));
        else result.lowered.push(`of ${name(next)} from ${rounded(old)} to ${rounded(cost)}`);
        this.open.set(name(next), { at: next, g: cost });
      }
    }
    return result;
  }
}

test('A* and Dijkstra are told as an independent search goes, with f to the hundredth', async () => {
  let lowerings = 0;
  for (const [solver, weight] of [
    ['astar', 1],
    ['astar:weight=1.5', 1.5],
    ['dijkstra', 0],
  ]) {
    const algorithm = catalogue.solvers.find((entry) => solver.startsWith(entry.name));
    for (let seed = 1; seed <= 9; seed++) {
      const query = `${MAZES[seed % 3].replace(/seed=\d+/, `seed=${seed}`)}&solvers=${solver}`;
      let reference;
      for await (const { scene, step } of searching(query)) {
        reference ??= new Reference(scene, weight);
        if (step[0].op !== 'expand') continue;
        const { g, least, added, lowered } = reference.expand(step[0].at);
        const [sentence, lit] = [say(scene), litText(algorithm, scene)];
        const context = `${query} at ${scene.state.position}: ${sentence}`;
        const figures = sentence.match(/^Expands \S+ with [fg] = (.*?)(?:,| and|\.$)/)[1];
        assert.equal(figures.match(/[\d.]+$/)[0], rounded(least), context);
        assert.ok(figures.replace('g + 1.5 × h = ', '').startsWith(rounded(g)), context);
        assert.equal(figures.includes('1.5 × h'), weight === 1.5, context);
        assert.equal(
          sentence.match(/adds (.*?) to the frontier/)?.[1],
          added.length ? several(added) : undefined,
          context,
        );
        assert.equal(/lower/.test(sentence), lowered.length > 0, context);
        for (const fall of lowered.length <= 2 ? lowered : [])
          assert.ok(sentence.includes(fall), context);
        assert.deepEqual(
          [/if it is new/.test(lit), /lower that/.test(lit)],
          [added.length > 0, lowered.length > 0],
          context,
        );
        lowerings += lowered.length;
      }
    }
  }
  assert.ok(lowerings > 20);
});

test('BFS, DFS and greedy add the cells that an independent search finds new, and walkers never pass a wall', async () => {
  const WALKERS = ['wall-follower', 'pledge', 'tremaux', 'random-mouse', 'flood-fill'];
  for (const solver of ['bfs', 'dfs', 'greedy', ...WALKERS]) {
    let told = 0;
    for (let seed = 1; seed <= 6; seed++) {
      const query = `${MAZES[seed % 3].replace(/seed=\d+/, `seed=${seed}`)}&solvers=${solver}`;
      let reference;
      for await (const { scene, step } of searching(query)) {
        reference ??= new Reference(scene, 0);
        const sentence = say(scene);
        const context = `${query} at ${scene.state.position}: ${sentence}`;
        if (sentence.startsWith('Moves')) {
          const [from, to] = sentence.match(/\(.*?\)/g).map((cell) => cell.match(/\d+/g).map(Number));
          const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
          assert.ok(Math.abs(dx) + Math.abs(dy) === 1 && reference.passes(from, dx, dy), context);
          told++;
        } else if (!WALKERS.includes(solver) && step[0].op === 'expand') {
          const { added } = reference.expand(step[0].at);
          const said = sentence.match(/adds (.*?) to the frontier/)?.[1];
          assert.equal(said, added.length ? several(added) : undefined, context);
          told++;
        }
      }
    }
    assert.ok(told > 30, solver);
  }
});

test('for every solver, only a cell that was not waiting is added, and a move starts where the last ended', async () => {
  for (const { name: solver } of catalogue.solvers) {
    for (const maze of MAZES) {
      const held = new Map();
      let head;
      for await (const { scene, step } of searching(`${maze}&solvers=${solver}`)) {
        const [added, cheaper, from] = [[], [], head];
        for (const { op, at, g, backward } of step) {
          const old = held.get(name(at));
          if (op === 'reach' && !old) added.push(name(at));
          if (op === 'reach' && old?.op === 'reach' && old.backward === backward && g < old.g)
            cheaper.push(at);
          if (['reach', 'expand', 'drop'].includes(op)) held.set(name(at), { op, g, backward });
          if (op === 'forget') held.delete(name(at));
          if (op === 'expand') head = name(at);
        }
        const sentence = say(scene);
        const context = `${maze} ${solver} at ${scene.state.position}: ${sentence}`;
        assert.equal(
          sentence.match(/adds (.*?) to the frontier/i)?.[1],
          added.length ? several(added) : undefined,
          context,
        );
        assert.equal(/lower/.test(sentence), cheaper.length > 0, context);
        if (sentence.startsWith('Moves'))
          assert.deepEqual(sentence.match(/\(.*?\)/g).slice(0, 2), [from, head], context);
      }
    }
  }
});

test('a link straight to the step at which a g falls says so', async () => {
  const query = 'generator=backtracker&width=21&height=21&seed=1&loops=0.3';
  const scene = await snapshotAt(query, 981);
  const lane = scene.hello.lanes.findIndex(({ solver }) => solver === 'astar');
  assert.match(describeSearch(scene, lane), /lowering the g of \(11,\s4\) from 25 to 23/);
});

/** Here even greedy search finds cheaper ways. */
const MUDDY = 'generator=scatter&width=14&height=12&seed=1&density=0.35&terrain=0.7&moves=8';

function sizesFor({ shapes, masks }) {
  const shape = shapes.includes('hex') ? 'hex' : 'square';
  return [
    'width=13&height=11',
    'width=40&height=12',
    ...(masks ? [`shape=${shape}&width=12&height=12&mask=ring`] : []),
  ];
}

test('every line of pseudocode lights at some step, and every step lights a line', async () => {
  const runs = [
    ...catalogue.generators.map((algorithm) => [
      algorithm,
      'generate',
      sizesFor(algorithm).map((size) => `generator=${algorithm.name}&${size}&seed=3&solvers=bfs`),
    ]),
    ...catalogue.solvers.map((algorithm) => [
      algorithm,
      'solve',
      [...MAZES, MUDDY].map((maze) => `${maze}&solvers=${algorithm.name}`),
    ]),
  ];
  const faults = new Set();
  for (const [algorithm, phase, queries] of runs) {
    const dark = new Set(algorithm.pseudocode);
    for (const query of queries) {
      for await (const { scene, step } of play(query, 400)) {
        if (phaseOf(scene) !== phase) continue;
        const lit = litText(algorithm, scene);
        for (const line of lit.split('\n')) dark.delete(line);
        const closes = step.every(({ op }) => op === 'settle' || op === 'done');
        if (!lit && !closes)
          faults.add(`${algorithm.name}: no line for ${[...new Set(step.map(({ op }) => op))]}`);
      }
    }
    for (const line of dark) faults.add(`${algorithm.name}: never lights "${line}"`);
  }
  assert.deepEqual([...faults], []);
});

test('lines that share an op light apart: Sidewinder, Eller, IDA* and Trémaux', async () => {
  const carves = (step, dx, dy) =>
    step.some(({ op, at, to }) => op === 'carve' && to[0] - at[0] === dx && to[1] - at[1] === dy);
  let rounds = 0;
  const marks = new Map();
  let head;
  /** How often the step's passage has now been walked. */
  const chalk = ([{ at }]) => {
    const passage = [name(at), head].sort().join();
    marks.set(passage, head ? (marks.get(passage) ?? 0) + 1 : 0);
    head = name(at);
    return marks.get(passage);
  };
  const expectations = {
    sidewinder: (step) => ({
      'carve east': carves(step, 1, 0),
      'carve north': carves(step, 0, -1),
    }),
    eller: (step) => ({
      'carve down': carves(step, 0, 1),
      ...(carves(step, 1, 0) && {
        'at random': step[0].at[1] < 7,
        'last row': step[0].at[1] === 7,
      }),
    }),
    'ida-star'(step) {
      const round = step.some(({ op }) => op === 'bound') ? ++rounds : 0;
      return { 'set the limit': round === 1, 'raise the limit': round > 1 };
    },
    tremaux(step) {
      const times = step[0].op === 'expand' ? chalk(step) : 0;
      return { 'take a random': times === 1, 'go back|leave the way': times === 2 };
    },
  };
  for (const [id, expect] of Object.entries(expectations)) {
    const solver = catalogue.solvers.find((entry) => entry.name === id);
    const algorithm = solver ?? catalogue.generators.find((entry) => entry.name === id);
    for await (const { scene, step } of play(
      `${MAZES[0]}&${solver ? 'solvers' : 'generator'}=${id}`,
    )) {
      if (phaseOf(scene) !== (solver ? 'solve' : 'generate')) continue;
      for (const [line, runs] of Object.entries(expect(step))) {
        assert.equal(
          new RegExp(line).test(litText(algorithm, scene)),
          runs,
          `${id}: ${line} at ${scene.state.position}`,
        );
      }
    }
  }
});

test('the peak of IDA* is that of its result', async () => {
  const { hello, state } = await snapshotAt(`${MAZES[0]}&solvers=ida-star`, 'end');
  const { json } = await server.api('GET', `/solve?${MAZES[0]}&solvers=ida-star`);
  assert.ok(json.results[0].peak_frontier > 1);
  assert.equal(peakOf(hello.lanes[0], state.lanes[0]), json.results[0].peak_frontier);
});

test('lanes are ranked only against those with the same moves and objective', async () => {
  const solvers = 'astar:moves=8,dfs,tour,bfs,theta-star';
  const { hello } = await snapshotAt(
    `generator=empty&width=9&height=9&seed=1&loot=3&solvers=${solvers}`,
    'end',
  );
  assert.deepEqual(rankings(hello), [[3, 1], [0], [2], [4]]);
  for (const lane of hello.lanes.keys()) assert.ok(excess(hello, lane) >= 0);
});

test('variants of one solver are titled by what differs', async () => {
  const solvers = 'astar,astar:heuristic=euclidean,astar:weight=3,astar:ties=newest';
  const { hello } = await snapshotAt(`${MAZES[0]}&solvers=${solvers}`, 0);
  assert.deepEqual(laneTitles(hello), [
    'A*',
    'A* · euclidean',
    'A* · weight 3',
    'A* · ties newest',
  ]);
});
