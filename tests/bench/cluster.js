// The time from sending a host's command to one server until the last viewer on another has it.
// Usage: node tests/bench/cluster.js
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { startPostgres } from '../support/cluster.js';
import { startServer } from '../support/server.js';

const VIEWERS = 100;
const COMMANDS = 200;
const TARGET_MS = 100;

function untilRevision(socket, revision) {
  return new Promise((done, fail) => {
    const timer = setTimeout(() => fail(new Error(`revision ${revision} never came`)), 30_000);
    socket.once('error', fail).on('message', function listen(text) {
      const message = JSON.parse(text);
      if (message.type !== 'playback' || message.revision < revision) return;
      socket.off('message', listen).off('error', fail);
      clearTimeout(timer);
      done(performance.now());
    });
  });
}

async function measure(near, far) {
  const { json: run } = await near.api('POST', '/runs', { maze: { seed: 1 }, playback: { paused: true } });
  const address = `${far.url.replace('http', 'ws')}/api/v1/runs/${run.id}/stream`;
  const sockets = Array.from({ length: VIEWERS }, () => new WebSocket(address));
  const reachAll = (revision) => Promise.all(sockets.map((socket) => untilRevision(socket, revision)));
  await reachAll(run.playback.revision);

  const delays = [];
  for (let i = 1; i <= COMMANDS; i++) {
    await sleep(Math.random() * 40); // so that commands do not fall in step with the server's tick
    const arrivals = reachAll(run.playback.revision + i);
    const sent = performance.now();
    const headers = { Authorization: `Bearer ${run.host_token}` };
    const answer = await near.api('PATCH', `/runs/${run.id}`, { playback: { position: i } }, headers);
    if (answer.status !== 200) throw new Error(answer.text);
    delays.push(Math.max(...(await arrivals)) - sent);
  }
  for (const socket of sockets) socket.terminate();
  return delays.sort((a, b) => a - b);
}

const postgres = await startPostgres({ durable: true });
const servers = await Promise.all([0, 1].map(() => startServer({ database: postgres.url })));
try {
  const delays = await measure(...servers);
  const at = (share) => `${delays[Math.ceil(share * delays.length) - 1].toFixed(1)} ms`;
  console.log(
    `A command on one server reaches ${VIEWERS} viewers on another (${COMMANDS} commands): ` +
      `median ${at(0.5)}, 99% ${at(0.99)}, worst ${at(1)}; target ${TARGET_MS} ms`,
  );
} finally {
  await Promise.all(servers.map((server) => server.stop()));
  await postgres.remove();
}
