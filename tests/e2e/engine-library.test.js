// libmazecast-engine from outside. tests/unit/test_engine_library.c tries its functions.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { output } from '../support/command.js';
import { binary, root } from '../support/server.js';

const header = join(root, 'client/include/mazecast-engine.h');
const shared = binary('libmazecast-engine.so.1');
const tool = (name, ...args) => execFileSync(name, args, { encoding: 'utf8' });
const needed = [...tool('readelf', '--dynamic', shared).matchAll(/NEEDED.*\[(.+?)\.so/g)].map((match) => match[1]);
const isSanitized = needed.some((name) => name.endsWith('san'));

test('the engine library exports what its header declares, and nothing else', () => {
  const declared = [...readFileSync(header, 'utf8').matchAll(/\b(mazecast_engine_\w+)\(/g)].map((match) => match[1]);
  for (const where of [['--dynamic', shared], ['--extern-only', binary('libmazecast-engine.a')]]) {
    const exported = tool('nm', '--format=just-symbols', '--defined-only', ...where).match(/^[a-z]\w+$/gim);
    assert.deepEqual(exported.sort(), declared.sort());
  }
});

test('the engine library needs only jansson and the C library', () => {
  assert.deepEqual(needed.filter((name) => !/^(libc|libm|ld-.*|lib.*san)$/.test(name)), ['libjansson']);
});

test("the engine's header is valid C99 and C++11, also beside mazecast.h", () => {
  const strict = ['-fsyntax-only', '-Wall', '-Wextra', '-Wpedantic', '-Werror', '-include', header.replace('-engine', '')];
  assert.equal(tool('cc', ...strict, '-std=c99', '-x', 'c', header), '');
  assert.equal(tool('c++', ...strict, '-std=c++11', '-x', 'c++', header), '');
});

test("the engine's example makes the maze and the tour that the command does", async () => {
  const drawn = tool(binary('examples/engine'), 'generator=caves&width=30&height=12&loot=5&terrain=0.3&seed=a%20b');
  const recipe = '--generator caves --width 30 --height 12 --loot 5 --terrain 0.3'.split(' ');
  const [{ cost, stops }] = JSON.parse(await output(['solve', ...recipe, '--seed', 'a b', '--json', '--solver', 'tour'])).results;
  assert.match(drawn, new RegExp(`collecting 5 items costs ${cost}\n`));
  assert.equal(stops.map(([x, y]) => drawn.split('\n')[y][x]).join(''), '$$$$$');
});

test("the Python in the engine's manual prints what the manual says", { skip: isSanitized && 'Python is not instrumented' }, () => {
  const [, program, printed] = /```python\n(.*?)```\s+It prints `(.*?)`/s.exec(readFileSync(join(root, 'docs/engine.md'), 'utf8'));
  const env = { ...process.env, LD_LIBRARY_PATH: binary('.') };
  assert.equal(execFileSync('python3', ['-c', program], { encoding: 'utf8', env }).trim(), printed);
});
