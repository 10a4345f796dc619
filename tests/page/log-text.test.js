// What is dropped on the page goes either to the checker or to the maze readers.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { looksLikeLog } from '../../static/model/log-text.js';
import { corpus, needsCorpus, root } from '../support/server.js';

function assertNoLogsIn(folder) {
  const names = readdirSync(folder).filter((name) => !/\.(tsv|md)$/.test(name));
  assert.ok(names.length > 0);
  for (const name of names) {
    const start = readFileSync(join(folder, name)).subarray(0, 4096);
    assert.equal(looksLikeLog(String(start)), false, name);
  }
}

test('a dropped file in any documented form of log is taken for a log', () => {
  for (const text of [
    '0,0\n1,0\n2,0\n',
    '0 0\r\n1 0\r\n2 0\r\n',
    '(0, 0)\n(1, 0)\n',
    '(0, 0) g = 0 parent = None\n(1, 0) g = 1 parent = (0, 0)\npath: [(0, 0), (1, 0)]\n',
    '0,0 g=0 h=4\n1,0 g=1 h=3 parent=0,0\n',
    'My A*\nStep 0: expanding [0, 0]\nStep 1: expanding [1, 0]\nno path\n',
    'row=0 col=0\nrow=0 col=1\n',
    'Node(x=0, y=0, g=0)\nNode(x=1, y=0, g=1)\n',
    '(np.int64(0), np.int64(0))\n(np.int64(1), np.int64(0))\n',
    '{"at": [0, 0], "g": 0}\n{"g": 1, "at": [1, 0]}\n',
    '{"type":"expand","id":1,"x":0,"y":0}\n',
    'step\ty\tx\tg\n0\t0\t0\t0\n1\t0\t1\t1\n',
    '"x";"y";"g"\n0;0;0\n',
    '[[0, 0], [1, 0], [2, 0]]',
    '{"path": [[0, 0], [1, 0]]}',
    '{\n  "expanded": [\n    [\n      0,\n',
    '{"version":"1.4.0","views":{"main":[{"$":"rect","width":1,',
    'version: 1.4.0\nviews:\n  main:\n    - $: rect\n      width: 1\n',
    'version: 1.4.0\nevents:\n  - type: expand\n',
  ]) {
    assert.ok(looksLikeLog(text), text);
  }
});

test('a dropped maze is never taken for a log', () => {
  assertNoLogsIn(join(root, 'tests/fixtures/formats'));
  for (const text of [
    '',
    '0,1\n0,0\n1,0\n',
    '[[0, 1], [0, 0]]',
    '0,1,2\n0,0,1\n1,0,0\n',
    '  cell  ,E,W,N,S\n"(1, 1)",0,0,0,1\n"(2, 1)",0,0,1,0\n',
    '3 3\n0 0\n2 2\n. # .\n. . .\n# # .\n',
    'X Y N E S W\n0 0 1 1 1 1\n',
    'Maze 3, 4 wide\n####\n#AB#\n####\n',
    'Page views: 3\n####\n#AB#\n####\n',
    '{"walls": ["953", "556"], "start": [0, 0], "goals": [[2, 1]]}',
  ]) {
    assert.equal(looksLikeLog(text), false, text);
  }
});

test('no maze of the corpus is taken for a log', needsCorpus, () => {
  for (const kind of ['layouts', 'micromouse', 'movingai']) assertNoLogsIn(join(corpus, kind));
});
