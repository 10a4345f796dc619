// Searches the routes for the requests that take most time and memory.
//   node tests/bench/worst.js time [KIND]...      one at a time, under the default limits
//   node tests/bench/worst.js memory [SIZE]...    all at once, twice over, with slow readers and viewers
// MATCH=regex picks requests by their path, and FLAGS adds to the server's.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { head, rawConnection } from '../support/http.js';
import { startServer } from '../support/server.js';
import { Stream, streamUrl } from '../support/stream.js';
import { peakMemory, send, worstRequests } from '../support/worst.js';

const MB = 2 ** 20;
const TARGETS = { worker: 10_000, connection: 10 };
const UNTHROTTLED = ['--max-costly-per-minute', '60000000', ...(process.env.FLAGS?.split(' ') ?? [])];
const matches = ([, path]) => new RegExp(process.env.MATCH ?? '').test(path);
const label = ([method, path, body]) =>
  `${method} ${path.replace(/([\w:.-]+)([,;]\1){3,}/g, '$1…').slice(0, 120)}${body?.length ? ` (${body.length} bytes)` : ''}`;

/** Milliseconds of CPU so far. libmicrohttpd names its threads. */
function threadTimes({ pid }) {
  const times = { worker: 0, connection: 0 };
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    const read = (name) => readFileSync(`/proc/${pid}/task/${thread}/${name}`, 'utf8');
    times[read('comm').startsWith('MHD') ? 'connection' : 'worker'] += parseInt(read('schedstat')) / 1e6;
  }
  return times;
}

async function measure(server, request) {
  writeFileSync(`/proc/${server.pid}/clear_refs`, '5');
  const [before, memoryBefore] = [threadTimes(server), peakMemory(server)];
  const { status, size, start } = await send(server, request, 8 * MB);
  const after = threadTimes(server);
  // Long bodies and answers go 64 KB a turn, between which the thread serves others.
  const turns = Math.max(1, Math.floor((size + (request[2]?.length ?? 0)) / 2 ** 17));
  return {
    status,
    worker: after.worker - before.worker,
    connection: (after.connection - before.connection) / turns,
    memory: (peakMemory(server) - memoryBefore) / MB,
    what: label(request) + (status < 300 ? '' : `: ${/"detail":"(.{0,70})/.exec(start)?.[1]}`),
  };
}

async function searchTimes(kinds) {
  const server = await startServer({ args: UNTHROTTLED });
  const { run: _, ...requests } = await worstRequests(server);
  const rows = [];
  const print = ({ status, worker, connection, memory, what }) =>
    console.log([worker.toFixed(0), connection.toFixed(1), memory.toFixed(0), `${status}`].map((text) => text.padStart(7)).join(''), what);
  console.log('worker ms, connection ms, MB, status');
  for (const kind of kinds.length ? kinds : Object.keys(requests)) {
    for (const request of requests[kind].filter(matches)) {
      rows.push(await measure(server, request));
      print(rows.at(-1));
    }
  }
  for (const [thread, target] of Object.entries(TARGETS)) {
    console.log(`\nThe worst for a ${thread}, against ${target} ms:`);
    rows.sort((one, other) => other[thread] - one[thread]).slice(0, 3).forEach(print);
  }
  await server.stop();
}

/** The kernel refuses the process any private memory past the cap, and then it aborts. Stacks count whole. */
function cap({ pid }, bytes) {
  const stacks = readdirSync(`/proc/${pid}/task`).length * 8 * MB;
  execFileSync('prlimit', [`--pid=${pid}`, `--data=${bytes + stacks}`]);
}

async function pressMemory(megabytes) {
  const server = await startServer({ args: ['--memory', `${megabytes}M`, ...UNTHROTTLED] });
  cap(server, megabytes * MB);
  const { run, ...kinds } = await worstRequests(server);
  const requests = Object.values(kinds).flat().filter(matches);
  const viewers = [];
  while (viewers.length < 300) {
    viewers.push(new Stream(streamUrl(server, `/runs/${run.id}/stream${viewers.length % 2 ? '?compress=deflate&lean=true' : ''}`)));
    await viewers.at(-1).next('hello');
  }
  const seek = (position) =>
    server.api('PATCH', `/runs/${run.id}`, { playback: { position } }, { Authorization: `Bearer ${run.host_token}` }).catch(() => {});
  viewers.forEach(({ socket }, i) => (i % 100 ? socket.pause() : socket.removeAllListeners('message')));
  const scrubbing = setInterval(() => seek(Math.floor(Math.random() * run.step_count)), 3000);

  const stalled = [];
  for (const [method, path] of [...kinds.stored, ...kinds.files, ...kinds.stored]) {
    if (method !== 'GET') continue;
    stalled.push(await rawConnection(server, head(`GET /api/v1${path}`)));
    stalled.at(-1).socket.pause();
  }
  const statuses = {};
  const ask = async (request) => {
    const { status } = await send(server, request, 8 * MB).catch(({ code }) => ({ status: code }));
    statuses[status] = (statuses[status] ?? 0) + 1;
  };
  await Promise.all(requests.map(ask));
  stalled.forEach(({ socket }) => socket.destroy());
  const queue = [...requests];
  await Promise.all(Array.from({ length: 4 }, async () => { while (queue.length) await ask(queue.pop()); }));
  clearInterval(scrubbing);
  console.log(`--memory ${megabytes}M: peak ${(peakMemory(server) / MB).toFixed(0)} MB resident; statuses`, statuses);
  viewers.forEach(({ socket }) => socket.terminate());
  await server.stop();
}

const [mode, ...rest] = process.argv.slice(2);
if (mode === 'time') await searchTimes(rest);
else for (const size of rest.length ? rest : ['128', '512']) await pressMemory(parseInt(size));
