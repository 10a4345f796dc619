import assert from 'node:assert/strict';
import { test } from 'node:test';
import { file, mazecast, output } from '../support/command.js';

const catalogue = JSON.parse(await output('algorithms --json'));

/** Bellman-Ford on the `graph` export, which is all that it knows of a maze. */
function leastCost({ graph, edges }, weightOf = (edge) => edge.weight) {
  const least = new Map([[graph.start, 0]]);
  for (let changed = true; changed; ) {
    changed = false;
    for (const edge of edges) {
      const through = (least.get(edge.source) ?? Infinity) + weightOf(edge);
      if (through >= (least.get(edge.target) ?? Infinity) - 1e-9) continue;
      least.set(edge.target, through);
      changed = true;
    }
  }
  return Math.min(...graph.goals.map((goal) => least.get(goal) ?? Infinity));
}

for (const shape of ['square', 'hex', 'triangle', 'circle']) {
  test(`on ${shape} cells solvers agree with a search of the graph export, and with the catalogue`, async () => {
    const names = [...catalogue.solvers.map(({ name }) => name), 'astar:heuristic=landmarks', 'astar:heuristic=euclidean'];
    for (const [seed, rest] of ['--loops 1 --terrain 0.4', '--mask ring --loops 0.7', '--mask star --generator caves --terrain 0.2'].entries()) {
      const recipe = `--shape ${shape} ${shape === 'circle' ? '--height 12' : '--width 25'} --seed ${seed} ${rest}`;
      const graph = JSON.parse(await output(`generate ${recipe} --format graph`));
      const weights = new Map(graph.edges.map((edge) => [`${edge.source} ${edge.target}`, edge.weight]));
      const { results } = JSON.parse(await output(`solve ${recipe} --json --solvers ${names}`));
      for (const { solver, status, reason, optimal, cost, moves, path, objective } of results) {
        const entry = catalogue.solvers.find(({ name }) => name === solver);
        if (!entry.shapes.includes(shape)) assert.deepEqual([status, reason], ['unsupported', entry.shapes_reason]);
        if (status !== 'found') {
          assert.ok(entry.shapes.length === 1 || !entry.optimal, `${solver} ${recipe}: ${status}`);
          continue;
        }
        const walked = path.slice(1).reduce((sum, to, i) => sum + weights.get(`${path[i]} ${to}`), 0);
        assert.ok(objective === 'any-angle' ? walked >= cost : walked === cost, `${solver} ${recipe}`);
        if (optimal) assert.equal(cost, leastCost(graph), `${solver} ${recipe}`);
        if (solver.endsWith('bfs')) assert.equal(moves, leastCost(graph, () => 1));
      }
      assert.ok(results.filter(({ status, optimal }) => status === 'found' && optimal).length >= 7);
    }
  });
}

test('results name their stops, waypoints and landmarks', async () => {
  const solvers = 'tour,theta-star,astar:heuristic=landmarks';
  const [tour, theta, guided] = JSON.parse(await output(`solve --generator empty --width 9 --height 5 --seed 1 --loot 3 --json --solvers ${solvers}`)).results;
  assert.deepEqual([tour.objective, tour.stops.length], ['loot', 3]);
  assert.deepEqual([theta.objective, theta.waypoints.join(' ')], ['any-angle', '0,0 8,4']);
  assert.deepEqual([guided.objective, guided.landmarks.length, guided.landmarks_cached], ['goal', 16, false]);
  assert.equal(typeof guided.landmarks_time_us, 'number');
});

const scenario = (name, size, ...rows) => file(`${name}.map.scen`, `version 1\n${rows.map((row) => `0 ${name}.map ${size} ${row}\n`.replaceAll(' ', '\t')).join('')}`);
file('open.map', `type octile\nheight 2\nwidth 3\nmap\n...\n...\n`);
file('bend.map', `type octile\nheight 2\nwidth 2\nmap\n..\n@.\n`);
const open = scenario('open', '3 2', '0 0 2 1 2.41421356');
const bend = scenario('bend', '2 2', '0 0 1 1 2', '0 0 1 0 1');

test('scen measures several solvers on several maps, and fails only a broken promise', async () => {
  const { code, out, err } = await mazecast(`scen ${open} bend.map ${bend} --solvers jps,astar:moves=4,theta-star`);
  assert.equal(code, 0, err);
  const rows = out.trim().split('\n').map((line) => line.split(',').slice(-3).join(' '));
  assert.deepEqual(rows.slice(0, 5), ['status map solver', 'match open.map jps', 'longer open.map astar:moves=4', 'shorter open.map theta-star', 'match bend.map jps']);
  assert.equal(rows.length, 10);
  assert.match(err, /^open.map +theta-star +1 +1 +0 +\S+ .s +\d+ +0.9262 +0.9262 +-$/m);
  assert.match(err, /^all +astar:moves=4 +3 +3 +0 +\S+ .s +\d+ +1.0809 +1.2426 +-$/m);

  const wrong = file('wrong.scen', 'version 1\n0\topen.map\t3\t2\t0\t0\t2\t1\t2\n');
  assert.equal((await mazecast(`scen open.map ${wrong} --solvers greedy`)).code, 0);
  assert.equal((await mazecast(`scen open.map ${wrong} --solvers greedy,astar`)).code, 1);
});

test('scen goes on without a solver that cannot work, and refuses a map with no scenario', async () => {
  const some = await mazecast(`scen ${bend} --solvers jps:moves=4,bfs --json`);
  assert.deepEqual([some.code, JSON.parse(some.out.split('\n')[0]).solver], [0, 'bfs']);
  assert.match(some.err, /jps: .*diagonals/);
  assert.equal((await mazecast(`scen ${bend} --solvers jps:moves=4`)).code, 2);
  const beside = await mazecast('scen open.map bend.map');
  assert.deepEqual([beside.code, beside.out.trim().split('\n').length], [0, 4]);
  const alone = await mazecast('scen lone.map bend.map');
  assert.deepEqual([alone.code, alone.err], [2, 'mazecast: scen needs MAP SCEN: no scenario follows "lone.map"\n']);
});
