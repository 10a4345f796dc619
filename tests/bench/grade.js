// Times `mazecast grade` on 300 submissions, a third of them wrong. They are a small static C
// program, so nearly all the time is Mazecast's own: the figure includes theirs.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { binary, root } from '../support/server.js';

const [SUBMISSIONS, TARGET_SECONDS] = [300, 10];
const cwd = mkdtempSync(join(tmpdir(), 'mazecast-'));
try {
  const source = join(root, 'tests/fixtures/programs/astar.c');
  execFileSync('cc', ['-O2', '-static', source, '-o', 'right'], { cwd });
  execFileSync('cc', ['-O2', '-static', '-DNO_DECREASE_KEY', source, '-o', 'wrong'], { cwd });
  const folders = Array.from({ length: SUBMISSIONS }, (_, i) => `student${i}`);
  folders.forEach((folder, i) => {
    mkdirSync(join(cwd, folder));
    symlinkSync(i % 3 ? '../right' : '../wrong', join(cwd, folder, 'astar'));
  });
  const options = '--algorithm astar --format txt --seed 1 --report json --each'.split(' ');
  const command = [binary('mazecast'), 'grade', ...options, ...folders, '--', '{each}/astar'];
  const timed = ['-c', 'TIMEFORMAT="%R %U %S"; time "$@"', 'bash', ...command];
  const { stdout, stderr } = spawnSync('bash', timed, { cwd, encoding: 'utf8' });
  const { failed, submissions } = JSON.parse(stdout);
  if (failed !== SUBMISSIONS / 3) throw new Error(`${failed} failed`);
  const [wall, user, system] = stderr.trim().split(' ').map(Number);
  const runs = submissions.reduce((sum, each) => sum + each.runs, 0);
  console.log(`Grade ${SUBMISSIONS} submissions, ${runs} runs: ${wall} s, ${(user + system).toFixed(1)} s of CPU; target ${TARGET_SECONDS} s`);
} finally {
  rmSync(cwd, { recursive: true });
}
