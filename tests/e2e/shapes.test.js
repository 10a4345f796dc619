// Shapes and masks from end to end: the stream, libmazecast, the terminal, and the solvers' costs.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { output } from '../support/command.js';
import { startServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

const server = await startServer();
after(() => server.stop());

const SHAPES = ['square', 'hex', 'triangle', 'circle'];
const FEATURES = 'width=24&height=12&loops=0.6&terrain=0.4&loot=2';
const streamAt = (query) => `${server.url.replace('http', 'ws')}/api/v1/stream?${query}`;

async function firstSnapshot(query) {
  const stream = await openStream(server, `/stream?${query}&paused=true`);
  await stream.until(() => stream.snapshots);
  stream.close();
  return stream.last;
}

test('libmazecast reaches the state of the server on every shape, by steps and by snapshot', async () => {
  for (const shape of SHAPES) {
    for (const maze of ['generator=kruskal', 'generator=caves&mask=heart']) {
      const query = `shape=${shape}&${maze}&${FEATURES}&seed=1&solvers=astar,bidirectional-bfs`;
      const played = JSON.parse(await output(['watch', streamAt(query), '--state']));
      const atEnd = `${query}&position=${played.position}`;
      const { hello, snapshot } = await firstSnapshot(atEnd);
      assert.equal(hello.protocol, shape === 'square' ? 1 : 2);
      assert.equal(hello.maze.shape ?? 'square', shape);
      for (const [name, value] of Object.entries(played)) assert.deepEqual(snapshot[name], value, name);
      assert.equal('absent' in played, shape === 'circle' || maze.includes('mask'));
      assert.match(played.lanes[0].path, /\*/);
      assert.deepEqual(JSON.parse(await output(['watch', streamAt(atEnd), '--live', '--state'])), played);
    }
  }
});

test('the terminal says that it draws squares only, and still gives the results', async () => {
  const text = await output(['watch', streamAt('shape=hex&seed=1&solvers=bfs')]);
  assert.match(text, /draws squares only.* hex maze\.\nbfs {2}expanded \d+ {2}cost \d+\n$/);
});

test('a mask from a file keeps its proportions where a side is left out', async () => {
  const banner = `${'.'.repeat(30)}\n`.repeat(10);
  const sizes = { 'width=60': [60, 20], 'height=8': [24, 8], 'width=12&height=12': [12, 12], 'width=1': [1, 1] };
  for (const [size, expected] of Object.entries(sizes)) {
    const address = `${server.url}/api/v1/solve?mask=body&mask_inside=light&seed=1&${size}`;
    const { maze } = await (await fetch(address, { method: 'POST', body: banner })).json();
    assert.deepEqual([maze.width, maze.height], expected, size);
  }
});

/** Bellman and Ford's search, which shares nothing with the solvers. */
function bestCost({ graph, edges }) {
  const best = new Map([[graph.start, 0]]);
  const costTo = (id) => best.get(id) ?? Infinity;
  for (let changed = true; changed; ) {
    changed = false;
    for (const { source, target, weight } of edges) {
      if (costTo(source) + weight >= costTo(target)) continue;
      best.set(target, costTo(source) + weight);
      changed = true;
    }
  }
  return Math.min(...graph.goals.map(costTo));
}

test('on every shape and mask, optimal solvers equal an independent search of the graph export', async () => {
  const solvers = ['dijkstra', 'astar', 'bidirectional-astar', 'astar:heuristic=euclidean'];
  for (const shape of SHAPES) {
    for (const [seed, mask] of ['', 'disc', 'ring', 'diamond', 'heart', 'star'].entries()) {
      const query = `shape=${shape}&mask=${mask}&generator=wilson&${FEATURES}&seed=${seed}`;
      const expected = bestCost((await server.api('GET', `/export?${query}&format=graph`)).json);
      const { results } = (await server.api('POST', `/solve?${query}&solvers=${solvers}`)).json;
      assert.deepEqual(
        results.map(({ cost, optimal }) => [cost, optimal]),
        solvers.map(() => [expected, true]),
        query,
      );
    }
  }
});
