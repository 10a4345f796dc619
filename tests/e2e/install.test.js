// What a packager does: unpack the tarball elsewhere, install it, and use only what was installed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { call, eventually, root } from '../support/server.js';

test('the server, the command and the example work when installed from the tarball', async (t) => {
  const scratch = mkdtempSync(join(tmpdir(), 'mazecast-install-'));
  t.after(() => rmSync(scratch, { recursive: true }));
  const prefix = join(scratch, 'prefix');
  // None of the variables of the make that runs this test.
  const env = {
    PATH: `${prefix}/bin:${process.env.PATH}`,
    PKG_CONFIG_PATH: `${prefix}/lib/pkgconfig:${process.env.PKG_CONFIG_PATH ?? ''}`,
    LD_LIBRARY_PATH: `${prefix}/lib:${process.env.LD_LIBRARY_PATH ?? ''}`,
  };
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: scratch, env, encoding: 'utf8', stdio: 'pipe' }).trim();

  const tarball = run('make', '-C', root, '--silent', 'dist', `BUILD=${scratch}`);
  run('tar', '-xzf', tarball);
  const source = tarball.replace('.tar.gz', '');
  const places = [`PREFIX=${prefix}`, `DESTDIR=${scratch}/staged`];
  run('make', '-C', source, `-j${availableParallelism()}`, 'CFLAGS=-O0', 'install', ...places);
  assert.ok(!readdirSync(scratch).includes('prefix'), 'everything went under DESTDIR');
  renameSync(join(scratch, 'staged', prefix), prefix);
  copyFileSync(join(source, 'client/examples/follow.c'), join(scratch, 'follow.c'));
  rmSync(source, { recursive: true });

  const server = spawn('mazecast-server', ['--port', '0'], { cwd: scratch, env });
  t.after(() => server.kill('SIGKILL'));
  let output = '';
  server.stdout.on('data', (text) => (output += text));
  const [, url] = await eventually(() => /(http:\/\/\S+?)\/?\n/.exec(output));
  assert.match((await call(url)).text, /<html/);

  const query = 'width=6&height=5&seed=1';
  const remote = (await call(`${url}/api/v1/solve?${query}`)).json;
  const local = JSON.parse(run('mazecast', 'solve', '--json', ...query.split('&').map((pair) => `--${pair}`)));
  assert.deepEqual(local.results[0].path, remote.results[0].path);

  run('sh', '-c', 'cc follow.c -o follow $(pkg-config --cflags --libs mazecast)');
  const body = { maze: { width: 6, height: 5, seed: 1 }, solvers: ['astar'], playback: { speed: 200 } };
  const shared = (await call(`${url}/api/v1/runs`, 'POST', body)).json;
  assert.match(run('./follow', url + shared.url), /astar/);

  const example = join(prefix, 'share/doc/mazecast/examples/engine.c');
  run('sh', '-c', `cc ${example} -o engine $(pkg-config --cflags --libs mazecast-engine)`);
  assert.match(run('./engine'), /collecting 6 items/);

  server.kill();
  assert.deepEqual(await once(server, 'exit'), [0, null]);
});
