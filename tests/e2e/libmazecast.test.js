// libmazecast as a program meets it: its files, the real server, and a server that misbehaves.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { WebSocketServer } from 'ws';
import { launch, mazecast } from '../support/command.js';
import { startTlsProxy } from '../support/proxy.js';
import { binary, root, startServer } from '../support/server.js';

const server = await startServer();
after(() => server.stop());

const header = join(root, 'client/include/mazecast.h');
const tool = (name, ...args) => execFileSync(name, args, { encoding: 'utf8' });
const symbols = (...args) =>
  tool('nm', '--format=just-symbols', ...args)
    .split('\n')
    .filter((name) => /^[a-z]/i.test(name) && !name.endsWith(':'));
const probe = (...args) => launch(binary('tests/client_probe'), args);

async function pausedRun() {
  const body = {
    maze: { width: 7, seed: 1 },
    solvers: ['bfs'],
    playback: { paused: true, position: 5 },
  };
  return (await server.api('POST', '/runs', body)).json;
}

test('both libraries show the functions of the header, and nothing else', () => {
  const declared = [...readFileSync(header, 'utf8').matchAll(/^MAZECAST_API .*?(\w+)\(/gm)]
    .map((match) => match[1])
    .sort();
  assert.equal(declared.length, 13);
  assert.deepEqual(
    symbols('--defined-only', '--dynamic', binary('libmazecast.so')).sort(),
    declared,
  );
  assert.deepEqual(
    symbols('--defined-only', '--extern-only', binary('libmazecast.a')).sort(),
    declared,
  );
  assert.match(tool('readelf', '-d', binary('libmazecast.so')), /SONAME.*\[libmazecast\.so\.1\]/);
});

// It does call sigaction, to undo what libwebsockets does: the probe checks SIGPIPE's action.
test('the library has no way to abort, print, handle signals or start threads', () => {
  const forbidden =
    /^_*(abort|exit|assert_fail|std(out|err)|f?printf(_chk)?|f?puts|perror|write|signal|pthread_create)$/;
  const used = tool(
    'nm',
    '--undefined-only',
    '--format=just-symbols',
    binary('libmazecast.a'),
  ).split('\n');
  assert.ok(used.includes('poll'));
  assert.deepEqual(
    used.filter((name) => forbidden.test(name)),
    [],
  );
});

test('the header is valid C99 and C++11', () => {
  const strict = ['-Wall', '-Wextra', '-pedantic', '-Werror', '-fsyntax-only'];
  assert.equal(tool('cc', '-xc', '-std=c99', ...strict, header), '');
  assert.equal(tool('g++', '-xc++', '-std=c++11', ...strict, header), '');
});

test('the example reports what REST does', async () => {
  const run = await pausedRun();
  const { code, out } = await launch(binary('examples/follow'), [`${server.url}${run.url}`]).ended;
  const [{ cost, expanded }] = run.results;
  assert.equal(code, 0);
  assert.equal(out.match(/^lane 0 expands/gm).length, expanded);
  assert.ok(out.endsWith(`bfs: found, cost ${cost}, ${expanded} expanded\n`));
});

test('a clock of its own outlives a cut connection, until it follows again', async (t) => {
  const proxy = await startTlsProxy(server.url, 'DNS:localhost');
  t.after(proxy.stop);
  const run = await pausedRun();
  const client = probe(`https://localhost:${proxy.port}/lab${run.url}`, proxy.caFile);
  const latest = (wanted) => client.seen(() => wanted(client.lines().at(-1)));
  await client.seen((line) => line.position === 5 && line.viewers === 1);
  client.child.stdin.write('own 40 3\n');
  await latest((line) => line.position === 40 && line.own);

  proxy.cut();
  await client.seen((line) => line.event === 'reconnecting' && !line.connected);
  await client.seen(() => client.lines().filter((line) => line.event === 'playback').length >= 4);
  await latest((line) => line.position === 40 && line.own && line.speed === 3 && line.paused);
  assert.ok(proxy.requests[1].includes(`?trace=${run.trace}&from=40 `));

  client.child.stdin.write('follow\n');
  await latest((line) => line.position === 5 && !line.own);
  if (!process.env.MAZECAST_BUILD?.includes('tsan'))
    assert.equal(readdirSync(`/proc/${client.child.pid}/task`).length, 1);
  proxy.cut();
  client.child.stdin.end('own 1 1\nown 2 1\nown 3 1\n');
  const { code, err } = await client.ended;
  assert.deepEqual([code, err], [0, '']);
});

test('a stream with no run and no seed comes back to the same maze', async (t) => {
  const proxy = await startTlsProxy(server.url, 'DNS:localhost');
  t.after(proxy.stop);
  const client = probe(
    `https://localhost:${proxy.port}/lab/?width=5&paused=true&position=9`,
    proxy.caFile,
  );
  await client.seen((line) => line.event === 'snapshot' && line.position === 9);
  proxy.cut();
  await client.seen(() => client.lines().filter((line) => line.event === 'playback').length >= 2);
  assert.equal(new Set(client.lines().map((line) => line.trace)).size, 1);
  assert.equal(client.lines().at(-1).position, 9);
  client.child.stdin.end();
  assert.equal((await client.ended).code, 0);
});

const maze = { width: 2, height: 1, moves: 4, start: [0, 0], goals: [[1, 0]] };
const hello = (trace) =>
  JSON.stringify({ type: 'hello', protocol: 1, trace, step_count: 2, maze, lanes: [] });
const loot = (x) => [{ op: 'loot', at: [x, 0] }];
const step = (from) => JSON.stringify({ type: 'steps', from, to: from + 1, steps: [loot(from)] });

/** Runs `watch --json` against a server that treats each connection as the next script says. */
async function watchScripted(...scripts) {
  const queries = [];
  const mock = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  mock.on('connection', (socket, request) => {
    queries.push(request.url.split('?')[1]);
    scripts.shift()(socket.on('error', () => {}));
  });
  await once(mock, 'listening');
  const result = await mazecast(`watch ws://127.0.0.1:${mock.address().port}/r/abc --json`);
  mock.close();
  return { ...result, queries };
}

const sends =
  (messages, ...close) =>
  (socket) => {
    for (const message of messages) socket.send(message);
    if (close.length) socket.close(...close);
  };

test('fragments and pings are handled, and each kind of loss resumes', async () => {
  const inPieces = async (socket) => {
    socket.send(hello('a').slice(0, 9), { fin: false });
    socket.ping('still there?');
    assert.equal(String((await once(socket, 'pong'))[0]), 'still there?');
    socket.send(hello('a').slice(9), { fin: true });
    socket.send(step(0), () => socket.terminate());
  };
  const { code, out, queries } = await watchScripted(
    inPieces,
    sends([hello('a')], 1013),
    sends([hello('a'), step(1)], 1000),
  );
  assert.deepEqual([code, out], [0, `${JSON.stringify(loot(0))}\n${JSON.stringify(loot(1))}\n`]);
  assert.deepEqual(queries, ['mode=all', 'mode=all&trace=a&from=1', 'mode=all&trace=a&from=1']);
});

test('what must not be retried ends with its reason', async () => {
  const problem = JSON.stringify({ type: 'error', detail: 'too \x1b[31mfast' });
  for (const [scripts, reason] of [
    [[sends([hello('a'), problem], 1008)], /: too \?\[31mfast\n$/],
    [[sends([hello('a')], 1009, 'big')], /code 1009: big/],
    [[sends([hello('a'), step(0)], 1000)], /code 1000/],
    [[sends([hello('a'), step(1)])], /step 1 where step 0 was due/],
    [[sends([step(0)])], /no hello/],
    [[sends([Buffer.from(hello('a'))])], /binary/],
    [[sends([deflateSync(' '.repeat((1 << 20) + 1))])], /does not inflate to 1 MiB/],
    [[sends([' '.repeat(2 ** 20) + hello('a')])], /over 1 MiB/],
    [[sends([hello('a'), step(0)], 1001), sends([hello('b')])], /host changed the maze/],
  ]) {
    const { code, err } = await watchScripted(...scripts);
    assert.equal(code, 3);
    assert.match(err, reason);
  }
});

test('large messages in a burst all arrive before the close that follows them', async () => {
  const padded = (message, size) => message.padStart(size);
  const burst = [padded(hello('a'), 2 ** 20), padded(step(0), 70000), step(1)];
  const { code, out, queries } = await watchScripted(sends(burst, 1000));
  assert.deepEqual([code, out.split('\n').length, queries.length], [0, 3, 1]);
});

test('a refusal is explained, retried if the server asks, and never followed', async (t) => {
  const problem = { 'content-type': 'application/problem+json' };
  const busy = [503, { ...problem, 'retry-after': '1' }, '{"detail":"full\\u001b[2J"}'];
  const answers = [busy, busy, [302, { location: '/elsewhere' }, '']];
  const mock = createServer((request, response) => {
    const [status, headers, body] = answers.shift();
    response.writeHead(status, headers).end(body);
  });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  t.after(() => mock.close());
  const link = `://127.0.0.1:${mock.address().port}/r/abc`;
  assert.match((await mazecast(`watch wss${link}`)).err, /TLS with \S+ failed: \w/);
  const { code, err } = await mazecast(`watch ws${link}`);
  assert.equal(code, 3);
  assert.match(err, /full\?\[2J \(HTTP 503\); reconnecting\n.*redirects to \/elsewhere\n$/);
});

test('the longest link is sent whole, past any http_proxy, and a longer one is refused', async (t) => {
  const targets = [];
  const mock = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  mock.on('connection', (socket, request) => {
    targets.push(request.url);
    sends([hello('a'), step(0), step(1)], 1000)(socket.on('error', () => {}));
  });
  await once(mock, 'listening');
  t.after(() => mock.close());
  const longest = `${'/api/v1/stream?edits='.padEnd(2021, 'x')}&mode=all`;
  const watch = (target) =>
    mazecast(['watch', `ws://127.0.0.1:${mock.address().port}${target}`], {
      env: { http_proxy: new URL(server.url).host },
    });
  assert.equal((await watch(longest)).code, 0);
  assert.match((await watch(longest.replace('x', 'xx'))).err, /longer than 2030 bytes/);
  assert.deepEqual(targets, [longest]);
});
