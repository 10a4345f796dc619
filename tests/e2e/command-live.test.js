// `mazecast share` and `mazecast watch` against the real server.
import assert from 'node:assert/strict';
import { on } from 'node:events';
import { after, test } from 'node:test';
import WebSocket from 'ws';
import { file, inTerminal, launch, mazecast, output, start } from '../support/command.js';
import { startTlsProxy } from '../support/proxy.js';
import { binary, startServer } from '../support/server.js';

const server = await startServer();
after(() => server.stop());

file('maze.txt', '#######\n#S  # #\n# # # #\n# #  G#\n#######\n');
const RECIPE = '--seed 7 --width 8 --height 6 --rooms 1 --loot 2 --terrain 0.3 --loops 0.5';

async function share(args, host = server) {
  const run = JSON.parse(await output(`share ${args} --json --server ${host.url}`));
  const patch = async (change, through = host) => {
    const headers = { authorization: `Bearer ${run.host_token}` };
    const answer = await through.api('PATCH', `/runs/${run.id}`, change, headers);
    assert.equal(answer.status, 200, answer.text);
    return answer.json;
  };
  return { ...run, link: `${host.url}${run.url}`, patch };
}

const stepsOf = async (run, host = server) => (await host.api('GET', `/runs/${run.id}/steps`)).text;

async function serversSnapshot(run) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/v1/runs/${run.id}/stream`);
  for await (const [data] of on(socket, 'message')) {
    const message = JSON.parse(data);
    if (message.type !== 'snapshot') continue;
    socket.close();
    delete message.last_step;
    return message;
  }
}

test('share prints a link to watch and a link that controls the run', async () => {
  const out = await output('share maze.txt --solvers bfs,dfs --paused', {
    env: { MAZECAST_SERVER: `${server.url}/` },
  });
  const [, link, id, token] = /^Watch: +(\S+\/r\/(\S+))\nHost: +\1#host=(\S+)\n$/.exec(out);
  assert.equal(link, `${server.url}/r/${id}`);
  const run = await server.api('PATCH', `/runs/${id}`, {}, { authorization: `Bearer ${token}` });
  assert.deepEqual(
    run.json.results.map((result) => [result.solver, result.cost]),
    [
      ['bfs', 6],
      ['dfs', 6],
    ],
  );
  assert.equal(run.json.playback.paused, true);
});

test('share passes on the key, and tells a refusal from an absent server', async () => {
  const locked = await startServer({ args: ['--api-key', 'correct-horse-battery'] });
  const attempt = (more, env) => mazecast(`share --server ${locked.url} ${more}`, { env });
  const refused = await attempt('--seed 1');
  assert.equal(refused.code, 3);
  assert.match(refused.err, /--api-key/);
  assert.equal((await attempt('--api-key correct-horse-battery')).code, 0);
  const invalid = await attempt('--width 0', { MAZECAST_API_KEY: 'correct-horse-battery' });
  assert.equal(invalid.code, 2);
  assert.match(invalid.err, /width must be/);
  await locked.stop();
  for (const absent of [await attempt('--seed 1'), await mazecast(`watch ${locked.url}/r/abc`)]) {
    assert.equal(absent.code, 3);
    assert.match(absent.err, /connect to 127.0.0.1/);
  }
});

test('watch --json prints the lines of /steps, by any form of the link', async () => {
  const run = await share(`${RECIPE} --moves 8 --solvers dfs,astar,bidirectional-bfs --paused`);
  const steps = await stepsOf(run);
  assert.equal(steps.split('\n').length - 1, run.step_count);
  const stream = `${server.url.replace('http', 'ws')}/api/v1/runs/${run.id}/stream`;
  for (const link of [run.link, `${run.link}#host=${run.host_token}`, stream, `${stream}?mode=all`])
    assert.equal(await output(['watch', link, '--json']), steps);
  const missing = await mazecast(`watch ${server.url}/r/${'a'.repeat(run.id.length)} --json`);
  assert.equal(missing.code, 3);
  assert.match(missing.err, /run.*\(HTTP 404\)/);
});

test("watch --state ends in the server's own state, replayed or live", async () => {
  for (const maze of [RECIPE, 'maze.txt']) {
    const run = await share(
      `${maze} --solvers bidirectional-astar,ida-star,flood-fill --speed 2000`,
    );
    const live = JSON.parse(await output(['watch', run.link, '--live', '--state']));
    assert.deepEqual(live, await serversSnapshot(run));
    assert.deepEqual(JSON.parse(await output(['watch', run.link, '--state'])), live);
  }
});

test("watch --live follows the host's clock and swap", async () => {
  const run = await share(`${RECIPE} --generator kruskal --paused --position 20`);
  const watcher = start(['watch', run.link, '--json', '--live']);
  assert.deepEqual(
    await watcher.seen((line) => line.type === 'snapshot'),
    await serversSnapshot(run),
  );
  await run.patch({ playback: { position: 21 } });
  assert.deepEqual(
    await watcher.seen(Array.isArray),
    JSON.parse((await stepsOf(run)).split('\n')[20]),
  );
  await run.patch({
    maze: { width: 4, height: 3, seed: 1 },
    playback: { paused: false, speed: 100 },
  });
  assert.equal((await watcher.ended).code, 0);
  assert.deepEqual(
    watcher
      .lines()
      .filter((line) => line.type === 'hello')
      .map((line) => line.maze.width),
    [8, 4],
  );
});

test('watch --speed replays a finished run, and moves nobody else', async () => {
  const run = await share('maze.txt --paused --position end');
  const watcher = start(['watch', run.link, '--json', '--speed', '200']);
  assert.equal((await watcher.ended).code, 0);
  const positions = watcher
    .lines()
    .filter((line) => line.type === 'snapshot')
    .map((line) => line.position);
  assert.ok(positions.includes(0));
  assert.deepEqual((await run.patch({})).playback, run.playback);
});

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`watch resumes with no gap when the server restarts after ${signal}`, async () => {
    const first = await startServer();
    const run = await share(`${RECIPE} --paused`, first);
    const steps = (await stepsOf(run, first)).split('\n');
    const watcher = start(['watch', run.link, '--json', '--live']);
    await watcher.seen((line) => line.type === 'snapshot');
    await run.patch({ playback: { position: 10 } });
    await watcher.seen(() => watcher.lines().filter(Array.isArray).length === 10);
    await first.stop(signal);

    const second = await startServer({
      database: first.database,
      args: ['--port', new URL(first.url).port],
    });
    await run.patch({ playback: { position: 30 } }, second);
    await watcher.seen(() => watcher.lines().filter(Array.isArray).length === 30);
    assert.deepEqual(
      watcher
        .lines()
        .filter(Array.isArray)
        .map((step) => JSON.stringify(step)),
      steps.slice(0, 30),
    );
    assert.equal(watcher.lines().filter((line) => line.type === 'snapshot').length, 1);
    await run.patch({ playback: { position: 'end' } }, second);
    assert.equal((await watcher.ended).code, 0);
    await second.stop();
  });
}

test('watch gives up after --retry', async () => {
  const doomed = await startServer();
  const watcher = start([
    'watch',
    (await share('--paused', doomed)).link,
    '--json',
    '--live',
    '--retry',
    '0.2',
  ]);
  await watcher.seen((line) => line.type === 'snapshot');
  await doomed.stop();
  const { code, err } = await watcher.ended;
  assert.equal(code, 3);
  assert.match(err, /gave up reconnecting/);
});

test('share and watch work through TLS and a sub-path, and verify the certificate', async (t) => {
  const proxy = await startTlsProxy(server.url, 'DNS:localhost');
  t.after(proxy.stop);
  const site = `https://localhost:${proxy.port}/lab`;
  const trust = ['--ca-file', proxy.caFile];
  const link = /Watch: +(\S+)/.exec(
    await output(['share', '--server', site, ...trust, '--width', '60']),
  )[1];
  const id = link.split('/').at(-1);
  assert.equal(await output(['watch', link, '--json', ...trust]), await stepsOf({ id }));
  assert.equal(proxy.requests.at(-1), `GET /lab/api/v1/runs/${id}/stream?mode=all HTTP/1.1`);
  await output(['watch', link, '--state'], { env: { SSL_CERT_FILE: proxy.caFile } });

  const otherHost = await startTlsProxy(server.url, 'DNS:other.test,IP:127.0.0.1');
  t.after(otherHost.stop);
  const other = (host) => [
    'watch',
    `wss://${host}:${otherHost.port}/lab/r/${id}`,
    '--state',
    '--ca-file',
    otherHost.caFile,
  ];
  await output(other('127.0.0.1'));
  for (const [args, reason] of [
    [['watch', link], /not trusted: self.signed/],
    [
      ['watch', link.replace('localhost', '127.0.0.1'), ...trust],
      /not trusted: IP address mismatch/,
    ],
    [other('localhost'), /not trusted: hostname mismatch/i],
    [['watch', link, '--ca-file', 'maze.txt'], /cannot read PEM/],
    [['share', '--server', site], /certificate/],
  ]) {
    const { code, out, err } = await mazecast(args);
    assert.deepEqual([code, out], [3, '']);
    assert.match(err, reason);
  }
});

test('into a pipe, watch prints the last frame as text', async () => {
  const run = await share('maze.txt --solvers bfs --paused');
  const frame = [
    'bfs  expanded 9  cost 6',
    '#######',
    '#S**# #',
    '#.#*# #',
    '#.#**G#',
    '#######',
    '',
  ];
  assert.deepEqual((await output(['watch', run.link])).split('\n').slice(1), frame);
});

test('in a terminal, watch draws in colour, fits it, and leaves it as it was', async () => {
  const run = await share('--seed 1 --width 90 --height 90 --solvers bfs,astar --position end');
  const lastFrame = (out) => out.split('\x1b[H').at(-1);
  const coloured = await inTerminal(`mazecast watch ${run.link}`, { columns: 80, rows: 24 });
  assert.equal(coloured.code, 0);
  assert.ok(['▀', '8;5;27m', '8;5;93m'].every((part) => coloured.out.includes(part)));
  assert.ok(coloured.out.endsWith('\x1b[?7h\x1b[?25h'));
  const plain = await inTerminal(`mazecast watch ${run.link}`, {
    columns: 80,
    rows: 24,
    env: { NO_COLOR: '1' },
  });
  assert.ok(!plain.out.includes('8;5;'));
  const lines = lastFrame(plain.out).replaceAll('\x1b[K', '').split('\r\n');
  assert.ok(lines.length <= 24 && lines.every((line) => line.length <= 80));
  assert.match(lines[1], /^bfs .* astar /);
});

test('watch ends quietly when its reader does, even while the run is paused', async () => {
  const run = await share('--paused');
  const line = `"$0" watch ${run.link} --json --live | head -n 3`;
  const { out, err } = await launch('sh', ['-c', line, binary('mazecast')]).ended;
  assert.deepEqual([out.split('\n').length, err], [4, '']);
});
