// The set-up targets, on a machine made to lack a library: pkg-config and apt-get are stand-ins.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/server.js';

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'mazecast-make-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

function script(folder, name, body) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return join(folder, name);
}

function machineWithoutJansson(t) {
  const folder = scratchFolder(t);
  const log = join(folder, 'apt.log');
  const real = execFileSync('sh', ['-c', 'command -v pkg-config'], { encoding: 'utf8' }).trim();
  script(folder, 'pkg-config', `case "$*" in *jansson*) [ -e ${log} ] || exit 1 ;; esac; exec ${real} "$@"`);
  script(folder, 'apt-get', `echo "$*" >> ${log}`);
  script(folder, 'sudo', 'exec "$@"');
  const env = { PATH: `${folder}:${process.env.PATH}` };
  const make = (...args) => spawnSync('make', [`BUILD=${folder}`, ...args], { cwd: root, env, encoding: 'utf8' });
  return { log, make };
}

test('an old libwebsockets is refused before anything is compiled, naming systems that work', (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'libwebsockets.pc'), 'Name: lws\nDescription: old\nVersion: 4.0.20\n');
  const env = { PATH: process.env.PATH, PKG_CONFIG_PATH: folder };
  for (const target of ['all', 'setup']) {
    const { status, stdout, stderr } = spawnSync('make', [`BUILD=${folder}`, target], { cwd: root, env, encoding: 'utf8' });
    assert.notEqual(status, 0);
    assert.match(stderr, /libwebsockets 4\.1 or later, and this system has 4\.0\.20\.\nDebian 12 and Ubuntu 24\.04/);
    assert.doesNotMatch(stdout, /CC/);
  }
});

test('plain make names what is missing and installs nothing', (t) => {
  const { log, make } = machineWithoutJansson(t);
  const { status, stdout, stderr } = make();
  assert.notEqual(status, 0);
  assert.match(stderr, /cannot be built without .*: libjansson-dev\n/);
  assert.doesNotMatch(stdout, /CC/);
  assert.ok(!existsSync(log));
});

test('set-up installs only what is missing, says so, and does it once', (t) => {
  const { log, make } = machineWithoutJansson(t);
  assert.equal(make('setup').stdout, 'Installing with apt-get: libjansson-dev\n');
  assert.equal(make('setup', 'can-build').stdout, '');
  assert.match(readFileSync(log, 'utf8'), /^update .*\ninstall .*=\d+ libjansson-dev\n$/);
});

test('the summary counts failures, crashes and empty files, and shows skips', (t) => {
  const folder = scratchFolder(t);
  const mixed = join(folder, 'mixed.test.js');
  writeFileSync(
    mixed,
    `const { test } = require('node:test');
     test('good', () => {});
     test('bad', () => { throw new Error('planted'); });
     test('absent', { skip: 'no corpus' }, () => {});`,
  );
  const leaks = script(folder, 'leaks', 'echo "[       OK ] first"; exit 23');
  const empty = script(folder, 'empty', 'true');
  const runner = join(root, 'tests/support/run.js');
  const { status, stdout } = spawnSync(process.execPath, [runner, mixed, leaks, empty], { encoding: 'utf8' });
  assert.equal(status, 1);
  assert.match(stdout, /skip .*absent # no corpus/);
  assert.match(stdout, /\n1 skipped\n2 passed, 3 failed\n$/);
});

test('the lint of layers refuses an include that points up or sideways, and a folder with no place', (t) => {
  const tree = scratchFolder(t);
  const includes = {
    'common/solvers/down.c': 'common/maze/maze.h',
    'common/solvers/up.c': 'common/trace/trace.h',
    'common/logs/sideways.c': 'common/formats/format.h',
    'common/novel/lost.c': 'stdio.h',
    'server/down.c': 'common/api/documents.h',
    'client/sideways.c': 'server/log.h',
    'client/roundabout.c': '../server/log.h',
  };
  for (const [file, header] of Object.entries(includes)) {
    mkdirSync(dirname(join(tree, file)), { recursive: true });
    writeFileSync(join(tree, file), `#include "${header}"\n`);
  }
  const { status, stdout } = spawnSync(join(root, '.make/layers.sh'), [tree], { encoding: 'utf8' });
  assert.notEqual(status, 0);
  assert.deepEqual(stdout.match(/^[^:]+/gm).sort(), Object.keys(includes).filter((file) => !/down/.test(file)).sort());
});
