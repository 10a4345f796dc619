// The people of a soak: hosts, viewers, and clients who get it wrong. Each loops until time is up.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStream } from '../support/stream.js';

export const counts = {};
export const count = (what, amount = 1) => (counts[what] = (counts[what] ?? 0) + amount);

const below = (limit) => Math.floor(Math.random() * limit);
const pick = (choices) => choices[below(choices.length)];

export function anyRace() {
  const side = pick([8, 20, 20, 40, 40, 120, 260]);
  return { maze: { width: side, height: side, seed: below(1e9) }, solvers: pick([['bfs'], ['dfs', 'astar']]) };
}

/** Gives undefined if the attempt failed because its server was being restarted. */
async function attempt(site, action) {
  const { server } = site;
  try {
    return await action(server);
  } catch (error) {
    if (!server.isRetired) throw error;
    await sleep(50 + below(200));
    return undefined;
  }
}

export function command(site, run, change) {
  return attempt(site, async (server) => {
    const answer = await server.api('PATCH', `/runs/${run.id}`, change, { authorization: `Bearer ${run.host_token}` });
    assert.equal(answer.status, 200, answer.text);
    return Object.assign(run, answer.json);
  });
}

export async function host(site, run) {
  while (!site.isOver) {
    const change = pick([
      { playback: { paused: true } },
      { playback: { paused: false, speed: pick([5, 60, 60, 600]) } },
      { playback: { paused: false, position: 0, speed: run.step_count } },
      { playback: { position: below(run.step_count) } },
      { playback: { position: below(run.step_count), paused: false, speed: 60 } },
      anyRace(),
    ]);
    if (await command(site, run, change)) count(change.maze ? 'swaps' : 'host commands');
    await sleep(below(2000));
  }
}

/** A gap, or anything else against the protocol, is a fault of the stream. */
function finish(stream) {
  stream.close();
  if (stream.fault) throw stream.fault;
  count('snapshots', stream.snapshots);
}

async function open(site, path, options) {
  const stream = await attempt(site, (server) => openStream(server, path, { keep: false, ...options }));
  stream?.socket.on('message', () => count('messages'));
  if (stream) count('connections');
  return stream;
}

/** Stays to the end, resuming when cut off, and must then be where the run is. */
export async function regular(site, run) {
  const hasArrived = (stream) =>
    site.isParked && stream.last.hello?.trace === run.trace && stream.position === run.playback.position;
  for (let resume = ''; ; ) {
    const stream = await open(site, `/runs/${run.id}/stream${resume}`);
    if (!stream) continue;
    if (resume) count('resumes');
    while (!stream.closeCode && !stream.fault && !hasArrived(stream)) await sleep(100);
    finish(stream);
    if (hasArrived(stream)) return;
    assert.ok([1001, 1006].includes(stream.closeCode) && site.restarts, `closed with ${stream.closeCode}`);
    if (stream.position !== undefined) resume = `?trace=${stream.last.hello.trace}&from=${stream.position}`;
  }
}

const visits = {
  watches: () => sleep(below(2000)),
  async scrubs(stream) {
    for (let seeks = below(20); seeks > 0; seeks--) {
      stream.send({ type: 'playback', position: below(stream.last.hello?.step_count ?? 100) });
      count('seeks');
      await sleep(40);
    }
    stream.send({ type: 'find', at: [below(30), below(30)] });
    stream.send({ type: 'follow' });
    await sleep(below(500));
  },
  async stalls(stream) {
    stream.socket.pause();
    await sleep(pick([2000, 2000, 5000, 25_000]));
    stream.socket.resume();
    await sleep(300);
  },
  async 'sends rubbish'(stream) {
    stream.send(pick(['{', '{"type":"dance"}', '{"type":"playback","speed":-1}', 'x'.repeat(9000)]));
    await sleep(200);
  },
  async floods(stream) {
    for (let i = 0; i < 300; i++) stream.send({ type: 'follow' });
    await sleep(200);
  },
  async 'leaves politely'(stream) {
    stream.socket.close(1000);
    await sleep(200);
  },
  vanishes: () => undefined,
};

export async function visitor(site) {
  while (!site.isOver) {
    const ofRun = `/runs/${pick(site.runs).id}/stream`;
    const path = pick([ofRun, ofRun, ofRun, ofRun, `${ofRun}?mode=all&from=0`, `/stream?seed=${below(1e9)}`]);
    const stream = await open(site, path);
    if (!stream) continue;
    const visit = pick(Object.keys(visits));
    await visits[visit](stream);
    finish(stream);
    count(`visitor ${visit}`);
    await sleep(below(1000));
  }
}

export async function blunderer(site) {
  while (!site.isOver) {
    const request = pick([
      ['GET', '/solve?width=0'],
      ['GET', '/solve?solvers=magic'],
      ['GET', '/runs/none/stream'],
      ['POST', '/mazes', '{"width":'],
      ['POST', '/runs', { maze: { width: 1e9 } }],
      ['PATCH', `/runs/${pick(site.runs).id}`, {}, { authorization: 'Bearer wrong' }],
    ]);
    await attempt(site, async (server) => {
      const { status, text } = await server.api(...request);
      assert.ok(status >= 400 && status < 500, text);
      count('bad requests');
    });
    if (below(10) === 0) abandonRequest(site.server);
    await sleep(50);
  }
}

function abandonRequest(server) {
  const socket = connect(new URL(server.url).port, '127.0.0.1');
  socket.on('error', () => socket.destroy());
  socket.resume().write('GET /api/v1/solve HTTP/1.1\r\nHo');
  count('abandoned requests');
}
