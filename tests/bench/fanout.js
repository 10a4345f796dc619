// Delivery to many viewers, on loopback. Arguments choose among the parts: peers, crowd, runs.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { binary, eventually, startServer } from '../support/server.js';
import { startRun } from '../support/stream.js';
import { cpuSeconds, median, residentKb } from '../support/usage.js';
import { startNchan, startWs } from './fanout-peers.js';

const TICKS_A_SECOND = 30;
const ROUNDS = 5;
const ROUND_MS = 3000;
const PLAY_MS = 10_000;
const lecture = { maze: { width: 50, height: 50, seed: 1 }, solvers: ['bfs', 'astar'], playback: { paused: true } };

const nowUs = () => Number(process.hrtime.bigint() / 1000n);
const portOf = (server) => new URL(server.url).port;
const AS_THE_PAGE_ASKS = '?compress=deflate&lean=true&history=100';
const pathOf = (run) => `/api/v1/runs/${run.id}/stream${process.env.PLAIN ? '' : AS_THE_PAGE_ASKS}`;
const startOurs = () => startServer({ args: ['--max-costly-per-minute', '100000'] });

const rows = [['Measure', 'Result', 'Target', '']];
const note = (measure, result) => rows.push([measure, result, '', '']);
const judge = (measure, result, target, met) => rows.push([measure, result, target, met ? 'met' : 'MISSED']);

async function openViewers(port, count, paths) {
  const child = spawn(binary('bench/fanout_load'), [port, count, ...paths], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const answer = async () => JSON.parse((await lines.next()).value ?? assert.fail('the load client ended'));
  await answer();
  return {
    report: () => (child.stdin.write('report\n'), answer()),
    /** Delays count from before the command is sent, so they are never understated. */
    play(index, run, speed) {
      child.stdin.write(`clock ${index} ${nowUs()} ${speed}\n`);
      return run.command({ playback: { paused: false, speed } });
    },
    close: () => (child.stdin.end(), once(child, 'close')),
  };
}

async function openSettled(server, count, runs) {
  const viewers = await openViewers(portOf(server), count, runs.map(pathOf));
  await eventually(async () => (await viewers.report()).lowest === 0);
  await sleep(1000);
  await viewers.report();
  return viewers;
}

async function publishAll(peer, messages) {
  const start = performance.now();
  for (const [index, message] of messages.entries()) {
    await sleep(start + (index * 1000) / TICKS_A_SECOND - performance.now());
    peer.publish(message);
  }
}

async function measureRound(side, play) {
  await side.viewers.report();
  const before = cpuSeconds(side.pid);
  const expected = await play();
  const total = { messages: 0, bytes: 0 };
  await eventually(async () => {
    const { messages, bytes, gaps, lowest } = await side.viewers.report();
    assert.equal(gaps, 0);
    total.messages += messages;
    total.bytes += bytes;
    return lowest === expected;
  });
  side.costs.push(((cpuSeconds(side.pid) - before) * 1e6) / total.messages);
  side.size = total.bytes / total.messages;
}

// In each round the peers send the same messages at the same rate, as text.
async function besidePeers() {
  const server = await startOurs();
  const run = await startRun(server, lecture);
  const witness = await run.watch();
  const ours = { name: 'Mazecast', port: portOf(server), pid: server.pid, path: pathOf(run), stop: server.stop };
  const peers = [
    { name: 'Node ws', path: '/subscribe', ...(await startWs()) },
    { name: 'nginx with nchan', path: '/subscribe', ...(await startNchan()) },
  ];
  const sides = [ours, ...peers];
  for (const side of sides) Object.assign(side, { costs: [], viewers: await openViewers(side.port, 1000, [side.path]) });

  for (let round = 0; round < ROUNDS; round++) {
    witness.messages.length = 0;
    await measureRound(ours, async () => {
      await run.command({ playback: { paused: false, speed: 300 } });
      await sleep(ROUND_MS);
      const { position } = (await run.command({ playback: { paused: true } })).playback;
      await witness.reach(position);
      return position;
    });
    const messages = witness.all('steps').map((message) => JSON.stringify(message));
    for (const peer of peers) await measureRound(peer, () => publishAll(peer, messages).then(() => witness.position));
  }

  for (const side of sides) {
    const before = residentKb(side.pid);
    const more = await openViewers(side.port, 5000, [side.path]);
    await sleep(1000);
    side.kb = (residentKb(side.pid) - before) / 5000;
    side.cost = median(side.costs);
    await Promise.all([more.close(), side.viewers.close()]);
    await side.stop();
    note(`${side.name}, 1,000 viewers`, `${side.cost.toFixed(1)} µs a message of ${side.size.toFixed(0)} bytes`);
  }
  const [overWs, overNchan] = peers.map((peer) => ours.cost / peer.cost);
  judge('CPU a message, over Node ws', `${overWs.toFixed(2)}×`, 'below 1×', overWs < 1);
  judge('CPU a message, over nchan', `${overNchan.toFixed(2)}×`, '1.0×', overNchan < 1.05);
  const others = peers.map((peer) => `${peer.name} ${peer.kb.toFixed(1)}`).join(', ');
  judge('Memory a viewer', `${ours.kb.toFixed(1)} KB (${others})`, '2.5 KB', ours.kb <= 2.5);
}

async function playAndTime(name, server, viewers, targetMs) {
  await viewers.report();
  const before = cpuSeconds(server.pid);
  await sleep(PLAY_MS);
  const { p50, p99, gaps, snapshots, steps } = await viewers.report();
  assert.ok(steps > 0);
  const load = (cpuSeconds(server.pid) - before) / (PLAY_MS / 1000);
  judge(`${name}: gaps and snapshots`, `${gaps + snapshots}`, '0', gaps + snapshots === 0);
  judge(`${name}: 99% of steps within`, `${p99} ms (half: ${p50} ms)`, `${targetMs} ms`, p99 <= targetMs);
  note(`${name}: server CPU`, `${(load * 100).toFixed(0)}% of a core`);
}

async function crowd() {
  const server = await startOurs();
  const run = await startRun(server, lecture);
  const viewers = await openSettled(server, 10_000, [run]);
  await viewers.play(0, run, 60);
  await playAndTime('10,000 viewers', server, viewers, 300);

  const askedUs = nowUs();
  const { position } = (await run.command({ playback: { paused: true } })).playback;
  await sleep(2000);
  const { paused, lastPauseUs, lowest, highest } = await viewers.report();
  assert.deepEqual([paused, lowest, highest], [10_000, position, position]);
  const pauseMs = Math.ceil((lastPauseUs - askedUs) / 1000);
  judge('10,000 viewers: a pause reaches all in', `${pauseMs} ms`, '500 ms', pauseMs <= 500);
  await viewers.close();
  await server.stop();
}

async function manyRuns() {
  const server = await startOurs();
  const runs = [];
  for (let seed = 0; seed <= 200; seed++) runs.push(await startRun(server, { ...lecture, maze: { width: 30, height: 30, seed } }));
  const idle = await openSettled(server, 8000, [runs.pop()]);
  const viewers = await openSettled(server, 2000, runs);
  for (const [index, run] of runs.entries()) await viewers.play(index, run, 30);
  await playAndTime('200 runs of 10, 8,000 idle', server, viewers, 100);
  await Promise.all([idle.close(), viewers.close()]);
  await server.stop();
}

const parts = { peers: besidePeers, crowd, runs: manyRuns };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of chosen) await (parts[name] ?? assert.fail(`the parts are ${Object.keys(parts).join(', ')}`))();

const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
for (const row of rows) console.log(row.map((text, column) => text.padEnd(widths[column])).join('  ').trimEnd());
