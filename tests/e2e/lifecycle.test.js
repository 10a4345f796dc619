// Settings, starting, stopping, and what survives.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  ONE_TIRELESS_WORKER,
  SMALL_MAZE,
  assertOk,
  assertProblem,
  head,
  makeRun,
  metric,
  occupyWorker,
  rawConnection,
  serverFor,
} from '../support/http.js';
import { binary, call, eventually, root, startServer, temporaryDatabase } from '../support/server.js';
import { Stream, streamUrl } from '../support/stream.js';

const command = (args, env = {}) =>
  spawnSync(binary('mazecast-server'), args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 60_000,
  });

test('the manual has every flag of --help, with its default', () => {
  const { status, stdout } = command(['--help']);
  assert.equal(status, 0);
  const manual = readFileSync(join(root, 'docs/settings.md'), 'utf8');
  const flags = [...stdout.matchAll(/^ {2}(--[a-z-]+)(?:.*\(default (.*)\))?/gm)];
  for (const [, name, usual] of flags) {
    assert.ok(manual.includes(usual ? `| \`${name}\` | \`${usual}\` |` : `\`${name}\``), name);
  }
  const documented = new Set([...manual.matchAll(/`(--[a-z-]+)`/g)].map(([, name]) => name));
  assert.deepEqual([...documented].sort(), flags.map(([, name]) => name).sort());
  assert.match(command(['--version']).stdout, /^mazecast-server \d+\.\d+\.\d+\n$/);
});

test('a wrong setting is named, with what is valid', () => {
  const cases = [
    [['--prot', '1'], {}, /--prot.*--help/],
    [['--po', '1'], {}, /unknown flag "--po"/],
    [['9000'], {}, /unknown flag "9000"/],
    [['--port'], {}, /--port needs a value/],
    [['--port=65536'], {}, /--port must .* 0 to 65535/],
    [['--max-cells', '-1'], {}, /--max-cells/],
    [['--max-cache-bytes', '99999999999999G'], {}, /--max-cache-bytes.*K, M or G/],
    [['--public-url', 'example.org'], {}, /https:\/\//],
    [['--allowed-origins', 'example.org'], {}, /https:\/\//],
    [['--api-key='], {}, /--api-key/],
    [[], { MAZECAST_WORKERS: 'many' }, /MAZECAST_WORKERS.*"many"/],
    [[], { MAZECAST_LOG_LEVEL: 'loud' }, /debug, info/],
  ];
  for (const [args, env, message] of cases) {
    const { status, stderr } = command(['--port', '0', '--database', temporaryDatabase(), ...args], env);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('a flag wins over its variable; empty and unknown variables are ignored', async () => {
  const env = {
    MAZECAST_MAX_CELLS: '50',
    MAZECAST_MAX_BODY_BYTES: '2M',
    MAZECAST_MAX_WORK: '',
    MAZECAST_OTHER: 'x',
  };
  const server = await startServer({ args: ['--max-cells=60'], env });
  const { limits } = assertOk(await server.api('GET', '/server'));
  assert.deepEqual([limits.cells, limits.body_bytes, limits.work], [60, 2 << 20, 250_000_000]);
  assert.equal(await server.stop('SIGINT'), 0);
});

test('a port in use gets a plain message, and --health-check tells whether it is served', async () => {
  const server = await startServer();
  const { port } = new URL(server.url);
  const database = temporaryDatabase();
  const second = command(['--port', port, '--database', database]);
  assert.equal(second.status, 1);
  assert.match(second.stderr, new RegExp(`^mazecast-server: port ${port} is already in use.*\n$`));
  assert.ok(!existsSync(database));

  const health = () => command(['--health-check'], { MAZECAST_PORT: port, MAZECAST_HOST: '0.0.0.0' }).status;
  assert.equal(health(), 0);
  process.kill(server.pid, 'SIGSTOP');
  assert.equal(health(), 1);
  process.kill(server.pid, 'SIGCONT');
  assert.equal(await server.stop(), 0);
});

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`what was acknowledged survives ${signal}, even under lower limits`, async (t) => {
    const first = await startServer();
    const maze = assertOk(await first.api('POST', '/mazes', { seed: 3 }), 201);
    const run = await makeRun(first);
    const change = { maze: SMALL_MAZE, playback: { paused: true, position: 4 } };
    const last = assertOk(await run.patch(change));
    assert.equal(await first.stop(signal), signal === 'SIGTERM' ? 0 : null);

    const args = ['--max-trace-cells', '1', '--max-trace-events', '1'];
    const server = await startServer({ database: first.database, args });
    t.after(() => server.stop());
    const { trace, playback } = assertOk(await server.api('GET', run.path));
    assert.deepEqual([trace, playback], [last.trace, last.playback]);
    assert.equal(assertOk(await server.api('GET', `/mazes/${maze.id}`)).id, maze.id);
    assertOk(await run.patch({ playback: { position: 5 } }, server));
  });
}

test('SIGTERM fails /readyz, closes viewers with 1001 and finishes what is under way', async () => {
  const server = await startServer({ args: ['--shutdown-seconds', '120'] });
  const viewer = new Stream(streamUrl(server, '/stream'));
  await viewer.next('hello');
  const upload = await rawConnection(
    server,
    head('POST /api/v1/mazes', 'Content-Length: 2', 'Expect: 100-continue'),
  );
  await upload.until(/100 Continue/);

  const stopped = server.stop();
  assert.equal(await viewer.closed(), 1001);
  assertProblem(await call(`${server.url}/readyz`), 503, /shutting down/);
  for (const path of ['/stream', '/compare']) assertProblem(await server.api('GET', path), 503, /shutting down/);
  for (const signal of ['SIGSTOP', 'SIGCONT']) {
    process.kill(server.pid, signal);
    await eventually(() => /\) T /.test(readFileSync(`/proc/${server.pid}/stat`, 'utf8')) === (signal === 'SIGSTOP'));
  }
  assertOk(await call(`${server.url}/healthz`));
  upload.socket.write('{}');
  await upload.until(/HTTP\/1.1 201/);
  assert.equal(await stopped, 0);
  assert.doesNotMatch(server.log(), /unfinished/);
});

test('endless work does not hold up the exit', async () => {
  const server = await startServer({ args: [...ONE_TIRELESS_WORKER, '--shutdown-seconds', '1'] });
  await occupyWorker(server, 0);
  assert.equal(await server.stop(), 0);
  assert.match(server.log(), /warn stopped with work unfinished/);
});

const OPEN_DATABASE = 'import sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None)';

test('a locked database gives a retryable error while playback and reading go on', async (t) => {
  const server = await serverFor(t, '--log-level', 'debug');
  const run = await makeRun(server, { maze: { width: 40, height: 40 }, playback: { speed: 10 } });
  const script = `${OPEN_DATABASE}; db.execute('begin exclusive'); print(flush=True); sys.stdin.read()`;
  const locker = spawn('python3', ['-c', script, server.database]);
  t.after(() => locker.kill());
  await once(locker.stdout, 'data');

  const answers = [];
  const kinds = [() => run.patch({ playback: { paused: true } }), () => server.api('POST', '/runs', {})];
  const writes = Array.from({ length: 24 }, async (_, i) => answers.push(await kinds[i % 2]()));
  const waiting = (queue) => metric(server, `mazecast_queued_jobs{queue="${queue}"}`);
  await eventually(async () => (await waiting('command')) && (await waiting('write')));
  for (const path of ['/readyz', '/api/v1/qr?text=a']) assertOk(await call(server.url + path));
  for (const path of ['/stream', `${run.path}/stream`]) await new Stream(streamUrl(server, path)).next('steps');
  assert.equal(answers.length, 0, 'none of that waited for a write');

  // One write may stay to find out when the lock is gone.
  await eventually(() => answers.length >= writes.length - 1);
  for (const answer of answers) assertProblem(answer, 503, /locked/);
  assert.ok(server.log().match(/database is locked/g).length <= 7, 'only the first writes waited');

  locker.stdin.end();
  await Promise.all([once(locker, 'close'), ...writes]);
  for (const answer of await Promise.all([...kinds, ...kinds].map((write) => write()))) {
    assert.ok(answer.status < 300, answer.text);
  }
});

test('old runs are deleted only under a retention', async () => {
  const first = await startServer();
  const [old, recent] = [await makeRun(first), await makeRun(first)];
  await first.stop();
  const age = `db.execute('update runs set changed_us = changed_us - 3 * 86400000000 where id = ?', sys.argv[2:])`;
  execFileSync('python3', ['-c', `${OPEN_DATABASE}; ${age}`, first.database, old.id]);

  const keeping = await startServer({ database: first.database });
  assertOk(await keeping.api('GET', old.path));
  await keeping.stop();
  const server = await startServer({ database: first.database, args: ['--retention-days', '2'] });
  await eventually(async () => (await server.api('GET', old.path)).status === 404);
  assertOk(await server.api('GET', recent.path));
  assert.equal(await server.stop(), 0);
});
