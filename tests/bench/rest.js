// REST on loopback: small solves beside a Node server, a huge solve beside a live run, and how soon
// a large run begins. Needs wrk and Linux's /proc.
import assert from 'node:assert/strict';
import { execFile, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

import WebSocket from 'ws';

import { call, root, startServer } from '../support/server.js';

const RECIPE = 'generator=backtracker&width=50&height=50';
const ROUNDS = 3;
const TICKS_A_SECOND = Number(execFileSync('getconf', ['CLK_TCK'], { encoding: 'utf8' }));

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const row = (work, figure, target = '') => console.log(`${work.padEnd(52)}${figure.padEnd(30)}${target}`);

function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
}

const peakMegabytes = (pid) => (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] * 1024) / 1e6;

async function withServer(work) {
  const server = await startServer({ args: ['--max-costly-per-minute', '60000000', '--log-level', 'warn'] });
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}

async function checkAnswers(url, judge) {
  for (let seed = 0; seed < 20; seed++) {
    const maze = (await call(`${url}/api/v1/export?format=json&${RECIPE}&seed=${seed}`)).json;
    const [{ path, cost }] = (await call(`${url}/api/v1/solve?${RECIPE}&seed=${seed}`)).json.results;
    const verdict = (await judge.api('POST', '/check', { maze, algorithm: 'astar', path })).json;
    assert.deepEqual([verdict.ok, verdict.best_cost], [true, cost], verdict.detail);
  }
}

async function load({ url, pid }, seconds) {
  const before = cpuSeconds(pid);
  const options = ['-t1', '-c16', `-d${seconds}s`, '-s', join(root, 'tests/bench/rest.lua')];
  const { stdout } = await promisify(execFile)('wrk', [...options, `${url}/api/v1/solve?${RECIPE}`]);
  assert.doesNotMatch(stdout, /Non-2xx|Socket errors/);
  return {
    rate: Number(/Requests\/sec:\s*(\S+)/.exec(stdout)[1]),
    cpuRate: /(\d+) requests in/.exec(stdout)[1] / (cpuSeconds(pid) - before),
  };
}

async function smallSolves(server) {
  const child = fork(join(root, 'tests/bench/rest-peer.js'));
  try {
    const [url] = await once(child, 'message');
    const sides = [server, { url, pid: child.pid }];
    const results = [[], []];
    for (const side of sides) {
      await checkAnswers(side.url, server);
      await load(side, 2); // lets Node compile its hot code
    }
    for (let round = 0; round < ROUNDS; round++)
      for (const [i, side] of sides.entries()) results[i].push(await load(side, 3));
    for (const [key, unit] of [['rate', 'second'], ['cpuRate', 'CPU second']]) {
      const [ours, theirs] = results.map((list) => Math.round(median(list.map((result) => result[key]))));
      row(`50x50 solves a ${unit}, ours / Node's`, `${ours} / ${theirs} = ${(ours / theirs).toFixed(1)}x`, '10x');
    }
  } finally {
    child.kill();
  }
}

async function watchNewRun(server, body, onSteps) {
  const run = await server.api('POST', '/runs', body);
  assert.equal(run.status, 201, run.text);
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/v1/runs/${run.json.id}/stream`);
  await new Promise((started, failed) => {
    socket.on('error', failed).on('close', () => failed(new Error('closed before the first step')));
    socket.on('message', (data) => {
      const message = JSON.parse(data);
      if (message.type !== 'steps') return;
      onSteps?.(message);
      started();
    });
  });
  return socket;
}

async function hugeSolve(server) {
  const speed = 100;
  const arrivals = [];
  const body = { maze: { width: 100, height: 100, seed: 1 }, playback: { speed } };
  const socket = await watchNewRun(server, body, ({ to }) => arrivals.push({ to, time: performance.now() }));
  const began = performance.now();
  // Parsed only afterwards, which would otherwise hold up this process's own viewer.
  const answer = await fetch(`${server.url}/api/v1/solve?width=4096&height=4096&seed=1`);
  const chunks = [];
  for await (const chunk of answer.body) chunks.push(chunk);
  const ended = performance.now();
  socket.terminate();
  assert.equal(JSON.parse(Buffer.concat(chunks)).results[0].status, 'found');
  const [first, last] = [arrivals[0], arrivals.at(-1)];
  const pace = (1000 * (last.to - first.to)) / (last.time - first.time);
  const gap = Math.max(...arrivals.map(({ time }, i) => (arrivals[i + 1]?.time ?? ended) - time));
  const seconds = ((ended - began) / 1000).toFixed(1);
  row('4096x4096 generate and solve: peak memory', `${peakMegabytes(server.pid).toFixed(0)} MB, in ${seconds} s`, 'under 400 MB');
  row('  a live run meanwhile: steps a second', `${pace.toFixed(1)}, longest gap ${gap.toFixed(0)} ms`, `${speed}`);
}

async function firstStep(server) {
  const times = [];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const began = performance.now();
    const maze = { generator: 'backtracker', width: 1000, height: 1000, seed };
    const socket = await watchNewRun(server, { maze, solvers: ['astar'] });
    times.push(performance.now() - began);
    socket.terminate();
  }
  row('1000x1000 run: from POST to the first step', `${median(times).toFixed(0)} ms`, 'under 1000 ms');
}

row('REST', 'measured', 'target');
for (const work of [smallSolves, hugeSolve, firstStep]) await withServer(work);
