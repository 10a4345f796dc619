// GET /solve as a Node developer would write it: carve a maze from the seed, then let npm's
// `pathfinding` solve it. That library knows only blocked tiles, so a maze of n cells a side takes
// 2n - 1 tiles. The answer lists cells, as ours does.
import { createServer } from 'node:http';

import pathfinding from 'pathfinding';

const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];

function carve(width, height, seed) {
  let state = seed + 1;
  const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 16) % limit;
  const tiles = Array.from({ length: 2 * height - 1 }, () => new Uint8Array(2 * width - 1).fill(1));
  const stack = [[0, 0]];
  tiles[0][0] = 0;
  while (stack.length) {
    const [x, y] = stack[stack.length - 1];
    const ways = SIDES.filter(([dx, dy]) => tiles[y + 2 * dy]?.[x + 2 * dx] === 1);
    if (!ways.length) {
      stack.pop();
      continue;
    }
    const [dx, dy] = ways[below(ways.length)];
    tiles[y + dy][x + dx] = tiles[y + 2 * dy][x + 2 * dx] = 0;
    stack.push([x + 2 * dx, y + 2 * dy]);
  }
  return tiles;
}

function solve(tiles) {
  const grid = new pathfinding.Grid(tiles[0].length, tiles.length, tiles);
  const route = new pathfinding.AStarFinder().findPath(0, 0, grid.width - 1, grid.height - 1, grid);
  const path = route.filter((_, i) => i % 2 === 0).map(([x, y]) => [x / 2, y / 2]);
  return { results: [{ solver: 'astar', status: 'found', cost: path.length - 1, path }] };
}

// Only for checking answers, so it is never timed.
function describe(tiles, width, height) {
  const digit = (x, y) =>
    SIDES.reduce((bits, [dx, dy], side) => bits | ((tiles[2 * y + dy]?.[2 * x + dx] ?? 1) << side), 0).toString(16);
  const row = (_, y) => Array.from({ length: width }, (__, x) => digit(x, y)).join('');
  return { width, height, walls: Array.from({ length: height }, row), start: [0, 0], goals: [[width - 1, height - 1]] };
}

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const [width, height, seed] = ['width', 'height', 'seed'].map((name) => Number(searchParams.get(name)));
  const tiles = carve(width, height, seed);
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(pathname.endsWith('/solve') ? solve(tiles) : describe(tiles, width, height)));
});
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
process.on('disconnect', () => process.exit());
