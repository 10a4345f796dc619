// The page's geometry: against itself, and against the C of the `graph` export.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { distance, Lattice } from '../../static/model/lattice.js';
import { SHAPES } from '../../static/model/shapes.js';
import { Stroke } from '../../static/model/stroke.js';
import { startServer } from '../support/server.js';
import { tracesFrom } from '../support/traces.js';

const server = await startServer();
after(() => server.stop());
const { snapshotAt } = tracesFrom(server);
const LATTICES = Object.keys(SHAPES).map(
  (shape) => new Lattice({ shape, width: shape === 'circle' ? 64 : 11, height: 10 }),
);

function cellsOf(lattice) {
  return Array.from({ length: lattice.height }, (_, y) =>
    Array.from({ length: lattice.rowLength(y) }, (__, x) => [x, y]),
  ).flat();
}

test('centres and passages are those of the graph export, on every shape and with a mask', async () => {
  for (const shape of Object.keys(SHAPES)) {
    for (const extra of ['generator=empty', 'loops=0.3&mask=ring']) {
      const query = `shape=${shape}&width=15&height=11&seed=1&${extra}`;
      const { state } = await snapshotAt(query, 'end');
      const graph = (await server.api('GET', `/export?${query}&format=graph`)).json;
      const cells = cellsOf(state.lattice).filter((at) => state.contains(at));
      assert.deepEqual(
        cells.map(String),
        graph.nodes.map(({ id }) => id),
        query,
      );
      cells.forEach((at, index) => {
        const { x, y } = graph.nodes[index];
        assert.ok(distance(state.lattice.centre(at), [x, y]) < 1e-3, `${query}: ${at}`);
      });
      const moves = cells.flatMap((at) =>
        state.lattice
          .sidesOf(at)
          .filter((side) => state.canMove(at, side))
          .map((side) => `${at} ${state.lattice.beyond(at, side)}`),
      );
      assert.deepEqual(
        moves.sort(),
        graph.edges.map(({ source, target }) => `${source} ${target}`).sort(),
        query,
      );
    }
  }
});

test('neighbours are mutual and share a side, and a place by a side is found in its cell', () => {
  for (const lattice of LATTICES) {
    for (const at of cellsOf(lattice)) {
      const centre = lattice.centre(at);
      assert.deepEqual(lattice.locate(centre), at);
      lattice.sidesOf(at).forEach((side, index) => {
        const context = `${lattice.shape} ${at} side ${side}`;
        const { from, to, arc } = lattice.edge(at, side);
        assert.ok(distance(lattice.outline(at).at(index - 1).to, from) < 1e-9, context);
        const next = lattice.beyond(at, side);
        if (!lattice.has(next)) return;
        assert.deepEqual(lattice.beyond(next, side ^ 2), at, context);
        const back = lattice.edge(next, side ^ 2);
        assert.ok(distance(from, back.to) + distance(to, back.from) < 1e-9, context);
        const angle = arc && Math.PI * (arc.from + arc.to);
        const middle = arc
          ? [9.5 + arc.radius * Math.sin(angle), 9.5 - arc.radius * Math.cos(angle)]
          : [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
        const probe = lattice.probe(
          ...middle.map((value, axis) => 0.9 * value + 0.1 * centre[axis]),
        );
        assert.deepEqual([probe.x, probe.y, probe.side], [...at, side], context);
        assert.ok(probe.gap > 0 && probe.gap < 0.1, context);
      });
    }
  }
});

test('every cell that shows in a box is visited once', () => {
  for (const lattice of LATTICES) {
    for (let turn = 0; turn < 60; turn++) {
      const [left, top] = [
        (turn * 1.7) % lattice.extent.width,
        (turn * 2.9) % lattice.extent.height,
      ];
      const visited = [];
      lattice.eachIn({ left, top, right: left + 4, bottom: top + 3 }, (x, y) =>
        visited.push(`${x},${y}`),
      );
      assert.equal(new Set(visited).size, visited.length);
      for (let dx = 0.01; dx < 4; dx += 0.33) {
        for (let dy = 0.01; dy < 3; dy += 0.33) {
          const at = lattice.locate([left + dx, top + dy]);
          assert.ok(!lattice.has(at) || visited.includes(String(at)), `${lattice.shape} ${at}`);
        }
      }
    }
  }
});

test('one quick stroke across any shape builds a wall with no gap, and the eraser opens it', async () => {
  for (const shape of Object.keys(SHAPES)) {
    const query = `shape=${shape}&generator=empty&width=9&height=7&seed=1&solvers=bfs`;
    const draw = (scene, tool, from, to) => {
      const stroke = new Stroke(scene, tool, 5, from, new Set(), true);
      stroke.moveTo(to);
      return stroke.entries.join(';');
    };
    const open = await snapshotAt(query, 'end');
    const { lattice } = open.state;
    const wall = draw(open, 'wall', [-2, 2.2], [lattice.extent.width + 2, 3.9]);
    const parted = await snapshotAt(`${query}&edits=${wall}`, 'end');
    assert.equal(parted.hello.lanes[0].status, 'unreachable', shape);
    const { start, goals } = open.hello.maze;
    const gap = draw(parted, 'erase', lattice.centre(start), lattice.centre(goals[0]));
    assert.equal(
      (await snapshotAt(`${query}&edits=${wall};${gap}`, 'end')).hello.lanes[0].status,
      'found',
      shape,
    );
  }
});
