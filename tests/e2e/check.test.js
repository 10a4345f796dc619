// POST /check never accuses a correct program, and names each planted bug at its step.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';

import { Grid, bestFirst, listSearch, randomSource, recursiveDfs } from '../support/searches.js';
import { startServer } from '../support/server.js';

const MAZES = Number(process.env.CHECK_MAZES ?? 300);

let server;
before(async () => (server = await startServer({ args: ['--max-costly-per-minute', '60000000'] })));
after(() => server.stop());

async function check(maze, algorithm, log) {
  const answer = await server.api('POST', '/check', { maze, algorithm, ...log });
  assert.equal(answer.status, 200, answer.text);
  return answer.json;
}

// Calls `run` for each seed, a few at a time, and returns how many calls gave true.
async function forSeeds(count, run) {
  let next = 0;
  let hits = 0;
  async function work() {
    while (next < count) {
      const random = randomSource(next++);
      if (await run(Grid.random(random), random)) hits++;
    }
  }
  await Promise.all([work(), work(), work(), work()]);
  return hits;
}

const coin = (random) => random() < 0.5;
const anyGoalTest = (random) => random.pick(['pop', 'push', 'push, listed']);
const anyStale = (random) => random.pick(['removed', 'skipped', 'logged', 'expanded']);
const anyFloat = (random) => random.pick([undefined, Math.fround]);
const plainHeuristic = (grid) => (grid.moves === 8 ? 'octile' : 'manhattan');
const plainAstar = (grid, random, options) =>
  bestFirst(grid, random, { h: (cell) => grid.estimate(cell, plainHeuristic(grid)), ...options });
const cellsOnly = (log) => ({ ...log, expanded: log.expanded.map((entry) => entry.at) });

function listOptions(random) {
  return { markOnPush: coin(random), goalTest: anyGoalTest(random), logsStale: coin(random), countsMoves: coin(random) };
}

const programs = {
  bfs: (grid, random) => listSearch(grid, random, listOptions(random)),
  'dfs with a stack': (grid, random) => listSearch(grid, random, { stack: true, ...listOptions(random) }),
  'dfs by recursion': (grid, random) => recursiveDfs(grid, random, { logsReturns: coin(random) }),
  dijkstra: (grid, random) =>
    bestFirst(grid, random, { stale: anyStale(random), round: anyFloat(random), floods: random() < 0.2 }),
  'astar with any sound heuristic and weight'(grid, random) {
    const heuristic = random.pick([plainHeuristic(grid), 'euclidean', 'octile', 'chebyshev', 'zero']);
    const weight = random.pick([1, 1, 0.5, 1.5, 3]);
    const options = { weight, reopens: coin(random), stale: anyStale(random), round: anyFloat(random) };
    const log = bestFirst(grid, random, { h: (cell) => grid.estimate(cell, heuristic), ...options });
    if (coin(random)) for (const entry of log.expanded) entry.h *= weight;
    return { ...log, weight, heuristic: heuristic === 'zero' || coin(random) ? heuristic : undefined };
  },
  'astar with a short square root, or 10 and 14'(grid, random) {
    const root = random.pick([1.41421, 1.4142, 1.414, 1.41, 1.4]);
    const log = bestFirst(grid, random, { root, h: (cell) => grid.estimate(cell, plainHeuristic(grid), root) });
    const unit = root === 1.4 && log.expanded.length > 2 ? 10 : 1;
    const expanded = log.expanded.map((entry) => ({ ...entry, g: entry.g * unit, h: entry.h * unit }));
    return { expanded, needs: ['g'] };
  },
  'astar with a heuristic of its own'(grid, random) {
    const h = (cell) => 0.7 * grid.estimate(cell, 'euclidean');
    return { ...bestFirst(grid, random, { h, stale: anyStale(random) }), needs: ['h'] };
  },
  'astar that cuts its h to a whole number'(grid, random) {
    const [unit, cut] = [random.pick([1, 10, 100]), random.pick([Math.floor, Math.round])];
    grid.moves = 4;
    const log = bestFirst(grid, random, { h: (cell) => cut(unit * grid.estimate(cell, 'euclidean')) / unit });
    const expanded = log.expanded.map((entry) => ({ ...entry, g: entry.g * unit, h: Math.round(entry.h * unit) }));
    return { ...log, expanded, needs: ['h'] };
  },
  'astar in any unit'(grid, random) {
    const unit = random.pick([1e-5, 0.1, 0.5, 2, 3, 25, 1e6]);
    const log = plainAstar(grid, random);
    const expanded = log.expanded.map((entry) => ({ ...entry, g: entry.g * unit, h: entry.h * unit }));
    return { ...log, expanded, needs: log.expanded.length > 2 ? ['g'] : [], decimals: 15, only: log.expanded.length > 2 ? undefined : ['parent'] };
  },
  'astar that re-opens, with an inconsistent h'(grid, random) {
    const shares = grid.terrain.map(() => random.pick([0, 0.5, 1]));
    const h = (cell) => shares[cell] * grid.estimate(cell, plainHeuristic(grid));
    const log = bestFirst(grid, random, { h, reopens: true });
    // In a short log it may be a formula's by chance, and is then taken for it.
    return log.expanded.length < 12 ? plainAstar(grid, random) : { ...log, needs: ['h'], decimals: 6 };
  },
  greedy(grid, random) {
    const heuristic = random.pick(['manhattan', 'euclidean', 'octile', 'chebyshev']);
    const options = { keepsFirstWay: coin(random), reopens: coin(random), stale: anyStale(random), goalTest: anyGoalTest(random) };
    const h = (cell) => grid.estimate(cell, heuristic);
    return { ...bestFirst(grid, random, { greedy: true, h, ...options }), heuristic };
  },
};

const conventions = (grid) =>
  [0, 1].flatMap((from) => [
    { name: 'xy', from, write: ([x, y]) => [x + from, y + from] },
    { name: 'row-col', from, write: ([x, y]) => [y + from, x + from] },
    { name: 'y-up', from, write: ([x, y]) => [x + from, grid.height - 1 - y + from] },
  ]);

// The same search as another program would print it.
function printed(grid, random, { expanded, path, needs = [], heuristic, weight, decimals = random.pick([1, 2, 3, 6, 15]), only = ['g', 'h', 'parent'] }) {
  const keys = ['at', ...needs, ...only.filter(() => coin(random))];
  const shown = (value) => (typeof value === 'number' ? Number(value.toFixed(decimals)) : value);
  const entries = expanded.map((entry) => Object.fromEntries(keys.map((key) => [key, shown(entry[key])])));
  const atGoal = ({ at }) => grid.goals.some((goal) => `${grid.xy(goal)}` === `${at}`);
  if (entries.findIndex(atGoal) === entries.length - 1 && coin(random)) entries.pop();
  const { write } = random.pick(conventions(grid));
  const written = entries.map((entry) => ({ ...entry, at: write(entry.at), parent: entry.parent && write(entry.parent) }));
  if (coin(random) && 'h' in (written[0] ?? {})) written[0].h = 0;
  return { expanded: written, path: coin(random) ? path?.map(write) : undefined, heuristic, weight };
}

for (const [name, program] of Object.entries(programs)) {
  test(`a correct ${name} passes`, () =>
    forSeeds(MAZES, async (grid, random) => {
      const log = printed(grid, random, program(grid, random));
      const verdict = await check(grid, name.split(' ')[0], log);
      assert.ok(verdict.ok, `${verdict.detail}\n${JSON.stringify({ maze: grid, ...log })}`);
    }));
}

// Each spoils a correct A* log at `step`, and returns false if it cannot there.
const bugs = {
  wrong_g: (log, step) => (log[step].g += 1),
  wrong_parent: (log, step) => (log[step].parent = log[step + 1].at),
  heuristic_overestimates: (log, step) => (log[step].h += 1000),
  heuristic_inconsistent: (log, step) => `${log[step].parent}` !== `${log[0].at}` && (log[step].h -= 20),
  outside_maze: (log, step) => (log[step].at = [99, 0]),
  gave_up: (log, step, { goalSeenBy }) => step < goalSeenBy && log.splice(step + 1),
  not_reached(log, step) {
    const isFar = ({ at: [x, y] }) => log.slice(0, step).every(({ at }) => Math.hypot(at[0] - x, at[1] - y) >= 2);
    const far = log.find(isFar);
    return far && (log[step] = far);
  },
  out_of_order(log, step) {
    const done = log.slice(0, step).map(({ at }) => `${at}`);
    const f = (entry) => entry.g + entry.h;
    const later = log.slice(step).find((entry) => done.includes(`${entry.parent}`) && f(entry) > f(log[step]) + 0.01);
    return later && (log[step] = later);
  },
};

for (const [problem, plant] of Object.entries(bugs)) {
  test(`${problem} is named at its step`, async () => {
    const planted = await forSeeds(MAZES / 3, async (grid, random) => {
      const { expanded, path } = plainAstar(grid, random);
      if (expanded.length < 4 || !path.length) return false;
      const step = 1 + random.below(expanded.length - 2);
      const seesGoal = ({ at }) => grid.neighbours(at[1] * grid.width + at[0]).some(([cell]) => grid.goals.includes(cell));
      if (!plant(expanded, step, { goalSeenBy: expanded.findIndex(seesGoal) })) return false;
      const verdict = await check(grid, 'astar', { expanded, coordinates: 'xy' });
      assert.deepEqual([verdict.problem, verdict.step], [problem, step], verdict.detail);
      return true;
    });
    assert.ok(planted >= 15, `only ${planted} mazes took the bug`);
  });
}

test('a wrong g is named at its step in every algorithm', () =>
  forSeeds(MAZES, async (grid, random) => {
    const algorithm = random.pick(['bfs', 'dfs', 'dijkstra']);
    const { expanded } =
      algorithm === 'dijkstra'
        ? bestFirst(grid, random, {})
        : listSearch(grid, random, { stack: algorithm === 'dfs', markOnPush: true, countsMoves: coin(random) });
    if (expanded.length < 3) return;
    const step = 2 + random.below(expanded.length - 2); // the first move's g could be a unit
    expanded[step].g += 0.75;
    const verdict = await check(grid, algorithm, { expanded, coordinates: 'xy' });
    assert.deepEqual([verdict.problem, verdict.step], ['wrong_g', step], verdict.detail);
  }));

const line = (text) => text.split(' ').map((cell) => cell.split(',').map(Number));
const open = Grid.drawn(['S..', '...', '..G']);
const pillar = Grid.drawn(['S#.', '...', '..G'], 8);
const muddy = Grid.drawn(['S9G', '...']);
const walled = Grid.drawn(['S.', '.G']);
walled.addWall(0, 1);
const dear = Grid.drawn(['S.G', '...'], 8);
dear.terrain[2] = 9;

const cases = [
  ['a thin wall', walled, 'bfs', { expanded: '0,0 1,0' }, 'through_wall', 1, /\(1,0\).*\(0,0\).*wall/],
  ['a blocked cell', pillar, 'dfs', { expanded: '0,0 1,0' }, 'through_wall', 1, /blocked/],
  ['a corner', pillar, 'astar', { expanded: '0,0 1,1' }, 'cut_corner', 1, /corner/],
  ['a wrong start', open, 'bfs', { expanded: '2,1' }, 'not_reached', 0, /start, \(0,0\)/],
  ['a stack for a queue', open, 'bfs', { expanded: '0,0 1,0 2,0 2,1 2,2' }, 'out_of_order', 2,
    /^Step 2 expands \(2,0\) with depth = 2, but \(0,1\) was waiting with depth = 1\. .*fits dfs/],
  ['a queue for a stack', open, 'dfs', { expanded: '0,0 1,0 0,1 2,0 1,1 0,2 2,1' }, 'out_of_order', 2, /newest.*fits bfs/],
  ['a greedy step away', open, 'greedy', { expanded: '0,0 1,0 0,1' }, 'out_of_order', 2, /h = 3.*h = 2/],
  ['forgotten terrain', muddy, 'dijkstra', { expanded: '0,0 1,0 0,1 2,0' }, 'out_of_order', 1, /ignores the terrain/],
  ['a goal only seen', dear, 'dijkstra', { expanded: '0,0 0,1 1,0' }, 'stopped_early', 2, /g = 10.*\(1,1\)/],
  ['a goal listed on sight', dear, 'astar', { expanded: '0,0 1,0 2,0' }, 'stopped_early', 2, /first seen/],
  ['a gap in the path', open, 'dfs', { path: '0,0 1,0 2,1 2,2' }, 'broken_path', undefined, /index 2/],
  ['a path that stops short', open, 'bfs', { path: '0,0 1,0' }, 'broken_path', undefined, /ends at \(1,0\)/],
  ['a path from elsewhere', open, 'bfs', { path: '2,0 2,1 2,2' }, 'broken_path', undefined, /begins at/],
  ['a path through a wall', walled, 'bfs', { path: '0,0 1,0 1,1' }, 'through_wall', undefined, /wall/],
  ['a path round a corner', pillar, 'astar', { path: '0,0 1,1 2,2' }, 'cut_corner', undefined, /corner/],
  ['a dear path', muddy, 'astar', { path: '0,0 1,0 2,0' }, 'path_too_long', undefined, /costs 10, 6 more/],
  ['a BFS detour', muddy, 'bfs', { path: '0,0 0,1 1,1 2,1 2,0' }, 'path_too_long', undefined, /4 moves, 2 more/],
];

for (const [name, grid, algorithm, lists, problem, step, detail] of cases) {
  test(`${name} is ${problem}`, async () => {
    const log = Object.fromEntries(Object.entries(lists).map(([key, text]) => [key, line(text)]));
    const verdict = await check(grid, algorithm, { ...log, coordinates: 'xy' });
    assert.deepEqual([verdict.ok, verdict.problem, verdict.step], [false, problem, step], verdict.detail);
    assert.match(verdict.detail, detail);
  });
}

test('a path is held only to what its algorithm promises', async () => {
  const direct = line('0,0 1,0 2,0');
  for (const algorithm of ['bfs', 'dfs', 'greedy']) assert.ok((await check(muddy, algorithm, { path: direct })).ok);
  assert.ok((await check(muddy, 'astar', { path: direct, weight: 2.5 })).ok);
  assert.equal((await check(muddy, 'astar', { path: direct, weight: 2 })).problem, 'path_too_long');
  assert.equal((await check(muddy, 'dfs', { path: [] })).problem, 'gave_up');
});

test('a path may run backwards or leave out the start, and a note says so', async () => {
  const verdict = await check(muddy, 'astar', { path: line('2,0 2,1 1,1 0,1') });
  assert.deepEqual([verdict.ok, verdict.cost, verdict.notes.length], [true, 4, 3]);
});

test('Dijkstra may drain a queue that held every cell from the outset', async () => {
  assert.ok((await check(Grid.drawn(['S.#G']), 'dijkstra', { expanded: line('0,0 1,0 3,0'), path: [] })).ok);
});

test('real bugs that lose the best path never pass', async () => {
  const faulty = [{ keepsFirstWay: true }, { goalTest: 'push' }, { cutsCorners: true }, { root: 1 }, { weight: 3 }];
  const caught = await forSeeds(MAZES * 2, async (grid, random) => {
    const { expanded } = plainAstar(grid, random, random.pick(faulty));
    const best = plainAstar(grid, random).expanded.at(-1);
    const last = expanded.at(-1);
    if (`${last.at}` !== `${best.at}` || Math.abs(last.g - best.g) < 1) return false;
    if (!grid.goals.includes(last.at[1] * grid.width + last.at[0])) return false;
    assert.equal((await check(grid, 'astar', { expanded })).ok, false, JSON.stringify({ maze: grid, expanded }));
    return true;
  });
  assert.ok(caught >= 15, `only ${caught} logs lost the best path`);
});

const yard = Grid.drawn(['.S.#....', '.#.#.##.', '.#...#..', '.####..#', '......#G', '.#.#....']);

test('a right log passes in every convention, which the verdict names', async () => {
  const { expanded, path } = cellsOnly(plainAstar(yard, randomSource(1)));
  for (const { name, from, write } of conventions(yard)) {
    for (const log of [{ expanded: expanded.map(write) }, { path: path.map(write) }]) {
      const verdict = await check(yard, 'astar', log);
      assert.deepEqual([verdict.ok, verdict.coordinates, verdict.counted_from ?? 0], [true, name, from]);
      const demanded = await check(yard, 'astar', { ...log, coordinates: 'xy' });
      assert.equal(demanded.ok, name === 'xy');
      if (!demanded.ok) assert.match(demanded.detail, new RegExp(`set coordinates to ${name}`));
    }
  }
});

test('a wrong log is explained in its own coordinates, with no hint about them', async () => {
  const expanded = line('1,0 2,0 2,1 2,2 3,2 3,3');
  for (const { name, write } of conventions(yard)) {
    const verdict = await check(yard, 'dfs', { expanded: expanded.map(write) });
    assert.deepEqual([verdict.problem, verdict.step, verdict.coordinates, verdict.cells[0]], ['through_wall', 5, name, [3, 3]]);
    assert.ok(verdict.detail.startsWith(`Step 5 expands (${write([3, 3])})`), verdict.detail);
    const demanded = await check(yard, 'dfs', { expanded: expanded.map(write), coordinates: 'xy' });
    assert.doesNotMatch(demanded.detail, /coordinates/);
  }
});

test('h that was added into g is named', async () => {
  const logs = ['0,0 g=0\n1,0 g=4\n2,0 g=7', '0,0 g=0 h=4\n1,0 g=5 h=3\n2,0 g=9 h=2', '0,0 g=4\n1,0 g=4'];
  for (const log of logs) assert.match((await check(open, 'astar', { log })).detail, /h was added into g/);
});

test('a Posthoc trace gives its ends to a map that has none, in its own unit', async () => {
  const event = (type, x, g) => `  - {type: ${type}, id: ${x + 1}, x: ${x}, y: 0${g === undefined ? '' : `, g: ${g}e-5, f: 2e-5`}}\n`;
  const log = `version: 1.4.0\nevents:\n${event('source', 3)}${event('destination', 1)}${[3, 2, 1].map((x) => event('expanding', x, 3 - x)).join('')}`;
  const verdict = await check({ terrain: ['11111', '11111'] }, 'astar', { log });
  assert.deepEqual([verdict.ok, verdict.best_cost], [true, 2], verdict.detail);
  assert.match((await check(Grid.drawn(['S....', '....G']), 'astar', { log })).detail, /searches from \(3,0\) to \(1,0\)/);
});

test('g and f of six digits in units of 1e-5, as Warthog prints them, pass', () =>
  forSeeds(MAZES / 3, async (grid, random) => {
    const { expanded } = plainAstar(grid, random);
    const short = (amount) => Number((amount * 1e-5).toPrecision(6));
    const events = expanded.map(({ at: [x, y], g, h }) => ({ type: 'expanding', x, y, g: short(g), f: short(g + h) }));
    const verdict = await check(grid, 'astar', { log: JSON.stringify({ events }) });
    assert.ok(verdict.ok, verdict.detail);
    assert.doesNotMatch(`${verdict.notes}`, /logged h/);
  }));

test('strict needs the steps, the answer and the heuristic that was named', async () => {
  const [cells, strict] = [line('0,0 1,0 2,0 2,1 2,2'), true];
  assert.match((await check(open, 'astar', { path: cells })).notes[0], /no step was judged/);
  assert.equal((await check(open, 'astar', { path: cells, strict })).problem, 'missing_expansions');
  assert.equal((await check(open, 'astar', { expanded: cells, strict })).problem, 'missing_path');
  assert.ok((await check(open, 'astar', { expanded: cells, path: cells, strict })).ok);
  const log = { ...bestFirst(open, randomSource(1), {}), heuristic: 'manhattan' };
  assert.ok((await check(open, 'astar', log)).ok);
  assert.ok((await check(open, 'ucs', { ...log, strict })).ok);
  assert.equal((await check(open, 'astar', { ...log, strict })).problem, 'wrong_heuristic');
});

test('a path may be directions, or where one is required a bare list at the end', async () => {
  const search = '(0, 2)\n(1, 2)\n(2, 2)\n(2, 1)\n(2, 0)\n';
  const judged = (path) => check(open, 'dfs', { log: search + path, strict: true });
  for (const path of ["Path: ['East', 'East', 'South', 'South']", 'solution = right, right, down, down', 'path: RRDD', '[(0, 2), (2, 2), (2, 0)]'])
    assert.equal((await judged(path)).moves, 4, path);
  assert.match((await judged('path: east north')).detail, /\(1,3\) at index 2, outside/);
});

test('where an answer is required, a last line may say in many ways that there is no path', async () => {
  const judged = (last) => check(Grid.drawn(['S#G']), 'bfs', { log: `0,0\n${last}\n`, strict: true });
  for (const last of ['None', '[]', '-1', 'Failure', 'The goal is unreachable.', 'Goal not reachable'])
    assert.ok((await judged(last)).ok, last);
  assert.equal((await judged('Done')).problem, 'missing_path');
});

test('a key that is never lowered is named', async () => {
  const expanded = line('1,0 2,0 3,0 3,1 3,2 2,2 0,0 0,1 0,2').map((at) => ({ at }));
  const trap = Grid.drawn(['.S..##', '.##.##', '....#G', '#.###.', '#.....']);
  const verdict = await check(trap, 'astar', { expanded: [...expanded, ...line('1,2 1,3 1,4 2,4 3,4 4,4 5,4 5,3 5,2').map((at, i) => ({ at, g: 6 + i }))] });
  assert.match(verdict.detail, /never lowers/);
});

test('a straight run of a path is checked cell by cell', async () => {
  assert.equal((await check(open, 'bfs', { path: line('0,0 2,0 2,2') })).moves, 4);
  assert.equal((await check(Grid.drawn(['S#G', '...']), 'bfs', { path: line('0,0 2,0') })).problem, 'through_wall');
});

test('Manhattan distance with diagonals is explained', async () => {
  const field = Grid.drawn(['S...', '....', '...G'], 8);
  const log = bestFirst(field, randomSource(1), { h: (cell) => field.estimate(cell, 'manhattan') });
  const verdict = await check(field, 'astar', log);
  assert.deepEqual([verdict.problem, verdict.step], ['heuristic_overestimates', 1]);
  assert.match(verdict.detail, /h = 3.*2\.414.*use octile/);
});

test('a bad request names its cause', async () => {
  const refusals = [
    [{ algorithm: 'jps', path: [] }, /algorithm must be one of bfs/],
    [{ path: [] }, /algorithm is missing/],
    [{ algorithm: 'bfs' }, /nothing to check/],
    [{ algorithm: 'bfs', expanded: [[0, 0], [0.5, 1]] }, /expanded\[1\]/],
    [{ algorithm: 'bfs', log: '0,0\n1,\n' }, /line 2/],
    [{ algorithm: 'bfs', path: [], expandd: [] }, /expandd/],
  ];
  for (const [body, detail] of refusals) {
    const answer = await server.api('POST', '/check', { maze: open, ...body });
    assert.ok([400, 422].includes(answer.status), answer.text);
    assert.match(answer.json.detail, detail);
  }
});
