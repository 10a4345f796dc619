// Many servers on one PostgreSQL: what the database does, and how long a host's command takes to reach everyone.
// Usage: node tests/bench/cluster.js [SERVERSxVIEWERS_EACH]...
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../support/cluster.js';
import { metric } from '../support/http.js';
import { binary, eventually, startServer } from '../support/server.js';
import { startRun } from '../support/stream.js';
import { median } from '../support/usage.js';

const SIZES = ['1x100', '4x100', '16x100', '1x6250', '16x1000']; // 16x6250 needs a core for each server
const QUIET_SECONDS = 3;
const lecture = { maze: { width: 50, height: 50, seed: 1 }, solvers: ['bfs', 'astar'], playback: { paused: true } };

const nowUs = () => Number(process.hrtime.bigint() / 1000n);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const read = (path) => readFileSync(`/proc/${path}`, 'utf8');

function cpuMs(pid) {
  try {
    return sum(readdirSync(`/proc/${pid}/task`).map((task) => parseInt(read(`${pid}/task/${task}/schedstat`)))) / 1e6;
  } catch {
    return 0; // It has just ended.
  }
}

async function openViewers(server, count, run) {
  const path = `/api/v1/runs/${run.id}/stream?compress=deflate&lean=true&history=100`;
  const child = spawn(binary('bench/fanout_load'), [new URL(server.url).port, count, path], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const answer = async () => JSON.parse((await lines.next()).value ?? assert.fail('the load client ended'));
  await answer();
  return { report: () => (child.stdin.write('report\n'), answer()), close: () => (child.stdin.end(), once(child, 'close')) };
}

/** CPU time in ms that the database and the mean server spend while `work` runs. */
async function costOf(work, postgres, servers) {
  const take = () => [sum(postgres.processes().map(cpuMs)), sum(servers.map(({ pid }) => cpuMs(pid))) / servers.length];
  const before = take();
  await work();
  return take().map((used, i) => used - before[i]);
}

/** Milliseconds until every viewer has it. */
async function timeCommand(run, halls, each, speed) {
  const sentUs = nowUs();
  await run.command({ playback: { speed } });
  const arrivals = await Promise.all(
    halls.map(async (hall) => {
      for (let reached = 0; ; ) {
        await sleep(each / 50);
        const { paused, lastPauseUs } = await hall.report();
        if ((reached += paused) >= each) return (lastPauseUs - sentUs) / 1000;
      }
    }),
  );
  return Math.max(...arrivals);
}

async function measure(postgres, count, each) {
  const servers = await Promise.all(Array.from({ length: count + 1 }, () => startServer({ database: postgres.url })));
  const [hosts, ...watched] = servers;
  const run = await startRun(hosts, lecture);
  const halls = await Promise.all(watched.map((server) => openViewers(server, each, run)));
  for (const hall of halls) await eventually(async () => (await hall.report()).lowest === 0);
  assert.equal(sum(await Promise.all(watched.map((server) => metric(server, 'mazecast_viewers')))), count * each);
  await sleep(3000);

  const [idle] = await costOf(() => sleep(QUIET_SECONDS * 1000), postgres, watched);
  await Promise.all(halls.map((hall) => hall.report()));
  const commands = each > 1000 ? 5 : 40;
  const delays = [];
  const began = performance.now();
  const [database, server] = await costOf(
    async () => {
      for (let i = 1; i <= commands; i++) {
        await sleep(Math.random() * 40); // so that commands do not fall in step with a tick
        delays.push(await timeCommand(run, halls, each, i));
      }
    },
    postgres,
    watched,
  );
  const idleShare = idle / QUIET_SECONDS / 1000;
  const query = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'";
  const row = {
    servers: count,
    viewers: count * each,
    connections: Number(execFileSync('psql', ['-XAtc', query, postgres.url])),
    'database, % of a core': +(100 * idleShare).toFixed(2),
    'its ms a command': +((database - idleShare * (performance.now() - began)) / commands).toFixed(1),
    "a server's ms a command": +(server / commands).toFixed(1),
    'median delay, ms': Math.round(median(delays)),
    'worst': Math.round(Math.max(...delays)),
  };
  await Promise.all(halls.map((hall) => hall.close()));
  await Promise.all(servers.map((one) => one.stop('SIGKILL')));
  return row;
}

const postgres = await startPostgres({ durable: true });
try {
  for (const size of process.argv.length > 2 ? process.argv.slice(2) : SIZES) {
    console.log(JSON.stringify(await measure(postgres, ...size.split('x').map(Number))));
  }
} finally {
  await postgres.remove();
}
