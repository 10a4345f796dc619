// Churns two servers for the seconds given. One is restarted again and again, to test resuming;
// the other never is, so that a leak has nowhere to hide.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { metric } from '../support/http.js';
import { eventually, startServer } from '../support/server.js';
import { startRun } from '../support/stream.js';
import { descriptors, descriptorsOfFile, median, residentKb } from '../support/usage.js';
import { anyRace, blunderer, command, count, counts, host, regular, visitor } from './churn.js';

const seconds = Number(process.argv[2]);
assert.ok(seconds >= 10 && seconds <= 86_400, 'give the length in seconds, from 10 to 86400');
const PERIODS = 5;
// Nine connections, which open on demand and stay, hold the file and its log, and share an index.
const MOST_OF_DATABASE = 9 * 2 + 1;
// The cache is small, so that it is full early and memory has a level to keep.
const args = ['--idle-seconds', '20', '--max-cache-bytes', '128000000', '--max-costly-per-minute', '100000'];

const times = (length, make) => Array.from({ length }, make);

async function openSite(restarts) {
  const server = await startServer({ args });
  const runs = await Promise.all(times(4, () => startRun(server, anyRace())));
  return { server, runs, restarts, isOver: false, isParked: false };
}

async function restarter(site) {
  for (let turn = 0; ; turn++) {
    await sleep(Math.min(20, seconds / 4) * 1000);
    if (site.isOver) return;
    const signal = turn % 2 ? 'SIGKILL' : 'SIGTERM';
    site.server.isRetired = true;
    assert.equal(await site.server.stop(signal), turn % 2 ? null : 0);
    site.server = await startServer({ args, database: site.server.database });
    count(`restarts by ${signal}`);
  }
}

async function churn(site) {
  const regulars = Promise.all(site.runs.flatMap((run) => times(5, () => regular(site, run))));
  const others = [...site.runs.map((run) => host(site, run)), ...times(30, () => visitor(site)), blunderer(site)];
  await Promise.all([...others, site.restarts && restarter(site)]);
  for (const run of site.runs) await command(site, run, { playback: { paused: true } });
  site.isParked = true;
  let allArrived = false;
  regulars.then(() => (allArrived = true));
  await eventually(() => allArrived, 'every viewer to reach its run');
}

async function samplePeriod(server) {
  const { pid } = server;
  const memory = [];
  const cached = [];
  const open = [];
  for (const end = Date.now() + (seconds * 1000) / PERIODS; Date.now() < end; await sleep(250)) {
    memory.push(residentKb(pid) / 1024);
    open.push(descriptors(pid));
    cached.push((await metric(server, 'mazecast_cache_bytes')) / 2 ** 20);
  }
  return { megabytes: median(memory), peak: Math.max(...memory), cache: median(cached), open: median(open) };
}

const sites = [await openSite(false), await openSite(true)];
const steady = sites[0].server;
const ofDatabase = () => descriptorsOfFile(steady.pid, steady.database);
const otherDescriptors = () => descriptors(steady.pid) - ofDatabase();
const openAtStart = otherDescriptors();
const churning = Promise.all(sites.map(churn));

const periods = [];
console.log('Until  Median MB  Peak MB  Cache MB  Median descriptors');
while (periods.length < PERIODS) {
  const { megabytes, peak, cache, open } = await samplePeriod(steady);
  periods.push({ megabytes, besideCache: megabytes - cache });
  const cells = [`${(seconds * periods.length) / PERIODS} s`, ...[megabytes, peak, cache, open].map((figure) => figure.toFixed(0))];
  console.log(cells.map((text, column) => text.padStart([5, 9, 7, 8, 18][column])).join('  '));
}
for (const site of sites) site.isOver = true;
await churning;

for (const gauge of ['viewers', 'runs', 'snapshot_bytes']) {
  await eventually(async () => (await metric(steady, `mazecast_${gauge}`)) === 0, `${gauge} to fall to 0`);
}
count('evictions by the steady server', await metric(steady, 'mazecast_stream_evictions_total'));
await eventually(() => otherDescriptors() <= openAtStart, 'descriptors to be closed');
console.log(`\nDescriptors: ${openAtStart} before, ${otherDescriptors()} after, and ${ofDatabase()} for the database`);
assert.ok(ofDatabase() <= MOST_OF_DATABASE);
for (const what of Object.keys(counts).sort()) console.log(`${String(counts[what]).padStart(9)}  ${what}`);
for (const { server } of sites) assert.equal(await server.stop(), 0);

// The first periods warm the allocator, and a short soak never gets past that. The cache is left
// out, since it has a limit of its own and swings widely below it as large traces come and go.
const growth = (periods.at(-1).besideCache - periods[2].besideCache) / periods[2].megabytes;
const isJudged = seconds >= 300;
console.log(`\nNo gap. From the third period to the last, memory beside the cache changed by ${(growth * 100).toFixed(1)}% of the whole.`);
if (isJudged) assert.ok(growth < 0.1, 'memory grew by a tenth or more');
else console.log('That is judged only in a soak of 300 seconds or more.');
