// Times `mazecast check` on a million expansions, reading the log included.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { binary } from '../support/server.js';

const TARGET_SECONDS = 1;
const folder = mkdtempSync(join(tmpdir(), 'mazecast-'));

// Open ground, a diagonal at a time: a right order for BFS, Dijkstra and A* alike.
function expansions(side) {
  const list = [];
  for (let g = 0; g <= 2 * side - 2; g++) {
    for (let x = Math.max(0, g - side + 1); x <= Math.min(g, side - 1); x++) {
      const y = g - x;
      list.push({ at: [x, y], g, h: 2 * side - 2 - g, parent: g ? [x - !y, y - !!y] : null });
    }
  }
  return list;
}

function cpuSeconds(side, algorithm, lines, problem) {
  const [maze, log] = [join(folder, 'maze.json'), join(folder, 'log.txt')];
  const recipe = ['--generator', 'empty', '--width', side, '--height', side, '--seed', 1, '--format', 'json'];
  writeFileSync(maze, execFileSync(binary('mazecast'), ['generate', ...recipe], { maxBuffer: 1e8 }));
  writeFileSync(log, lines.join('\n'));
  const command = [binary('mazecast'), 'check', maze, log, '--algorithm', algorithm, '--json'];
  const times = [1, 2, 3].map(() => {
    const script = 'TIMEFORMAT="%U %S"; time "$@"';
    const { stdout, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], { encoding: 'utf8' });
    if (!stdout || JSON.parse(stdout).problem !== problem) throw new Error(stdout + stderr);
    const [user, system] = stderr.trim().split(' ').map(Number);
    return user + system;
  });
  return Math.min(...times);
}

const cells = (list) => list.map((entry) => `${entry.at}`);
const works = [
  ['bfs, x,y lines', 'bfs', cells],
  ['astar, x,y lines', 'astar', cells],
  ['astar, JSON lines with g, h, parent', 'astar', (list) => list.map((entry) => JSON.stringify(entry))],
  ['astar, one JSON document, as in REST', 'astar', (list) => [JSON.stringify({ expanded: list.map((entry) => entry.at) })]],
  ['astar, a fault at the end', 'astar', (list) => cells(list.slice(0, -6)), 'gave_up'],
];

try {
  const sizes = [316, 1000].map((side) => [side, expansions(side)]);
  console.log(`${'Check 1,000,000 expansions'.padEnd(38)}CPU s  x a tenth  target`);
  for (const [name, algorithm, print, problem] of works) {
    const [tenth, whole] = sizes.map(([side, list]) => cpuSeconds(side, algorithm, print(list), problem));
    const growth = (whole / tenth).toFixed(1).padStart(11);
    console.log(`${name.padEnd(38)}${whole.toFixed(2).padStart(5)}${growth}  about ${TARGET_SECONDS} s`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
