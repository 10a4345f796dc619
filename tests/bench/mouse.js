// Replies a second to a mouse in C, and a folder of 500 contest mazes with one in Python.
import { join } from 'node:path';
import { mazecast, output } from '../support/command.js';
import { binary, root } from '../support/server.js';

const mazes = Array.from({ length: 500 }, (_, seed) => `${seed}.txt`);
for (const name of mazes) await output(`generate --generator micromouse --seed ${name} --format micromouse -o ${name}`);

const rates = [];
for (let round = 0; round < 3; round++) {
  const { out } = await mazecast(['mouse', mazes[0], '--json', '--max-moves', '100000', '--', binary('bench/mouse')]);
  const [{ replies, seconds }] = JSON.parse(out).results;
  rates.push(Math.round(replies / seconds));
}
console.log(`A mouse in C: ${rates.join(', ')} replies a second (target 50,000)`);

const began = performance.now();
const { summary } = JSON.parse(await output(['mouse', '.', '--json', '--', 'python3', join(root, 'client/examples/mouse.py')]));
console.log(`mouse.py solved ${summary.solved} of 500 in ${((performance.now() - began) / 1000).toFixed(1)} s`);
