// make bench-hall: 1,000 players behind one address answer at once, and then walk.
// It runs on SQLite, and on two servers that share a durable PostgreSQL. `node hall.js sqlite` runs one.
import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres } from '../support/cluster.js';
import { makeHall } from '../support/hall.js';
import { eventually, startServer } from '../support/server.js';
import { cpuSeconds } from '../support/usage.js';

const PLAYERS = 1000;
const MOVES_A_SECOND = 5;
const WALK_SECONDS = 8;
const SIDE = 41;
const MAZE = { generator: 'empty', width: SIDE, height: SIDE, seed: 1 };

const spread = (times) => {
  const sorted = times.toSorted((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${sorted.at(-1).toFixed(0)} ms`;
};

async function answer(hall, players) {
  const { round } = await hall.open({ kind: 'next-cell', lane: 0 });
  await Promise.all(players.map((player) => player.until(({ last }) => last.round)));
  const began = performance.now();
  const times = await Promise.all(
    players.map(async (player, index) => {
      player.say('answer', round, { at: [index % SIDE, 0] });
      await player.until(({ last }) => last.accepted);
      return performance.now() - began;
    }),
  );
  const { players: stored } = await hall.close(round);
  console.log(`  ${stored} answers sent at once are accepted after: ${spread(times)}`);
}

/** The crowd wanders below the top row. One scout has that row alone, so the projector shows where it is. */
async function walk(hall, [scout, ...crowd], projector, servers) {
  const { round } = await hall.open({ kind: 'walk' });
  await Promise.all([scout, ...crowd].map((player) => player.until(({ last }) => last.round.round === round)));
  const walkers = crowd.map((player, index) => {
    const [x, y] = [index % (SIDE - 2), 1 + (index % 23)];
    const down = Array.from({ length: y }, (_, row) => [0, row + 1]);
    const cells = [...down, ...Array.from({ length: x }, (_, column) => [column + 1, y])];
    player.say('walk', round, { from: 0, cells });
    return { player, x, y, moves: cells.length };
  });
  await projector.until(({ last }) => last.crowd?.walking === crowd.length);

  const sentAt = [];
  const delays = [];
  projector.socket.on('message', () => {
    const seenAt = projector.last.crowd.cells?.find(([, y]) => y === 0)?.[0] ?? 0;
    while (delays.length < seenAt) delays.push(performance.now() - sentAt[delays.length]);
  });
  const received = () => crowd.reduce((sum, player) => sum + player.bytes, 0);
  const cpu = () => servers.reduce((sum, { pid }) => sum + cpuSeconds(pid), 0);
  const [began, cpuBefore, bytesBefore, projectorBefore] = [performance.now(), cpu(), received(), projector.bytes];

  // A beat is not a whole number of the server's ticks, so that moves meet every phase of them.
  const SLICES = 20;
  for (let slice = 0; slice < WALK_SECONDS * MOVES_A_SECOND * SLICES; slice++) {
    await sleep(began + (slice * 1000) / MOVES_A_SECOND / SLICES - performance.now());
    if (slice % (SLICES + 1) === 0) {
      sentAt.push(performance.now());
      scout.say('walk', round, { from: sentAt.length - 1, cells: [[sentAt.length, 0]] });
    }
    for (let index = slice % SLICES; index < walkers.length; index += SLICES) {
      const walker = walkers[index];
      walker.x += walker.x === 0 || (walker.x < SIDE - 2 && Math.random() < 0.5) ? 1 : -1;
      walker.player.say('walk', round, { from: walker.moves++, cells: [[walker.x, walker.y]] });
    }
  }
  const seconds = (performance.now() - began) / 1000;
  const cores = (cpu() - cpuBefore) / seconds;
  const phone = (received() - bytesBefore) / crowd.length / seconds;
  const screen = (projector.bytes - projectorBefore) / seconds;
  await eventually(() => delays.length === sentAt.length);
  const refused = crowd.find(({ last }) => last.error);
  if (refused) throw new Error(refused.last.error.detail);
  console.log(`  a move among ${PLAYERS * MOVES_A_SECOND} a second reaches the projector after: ${spread(delays)}`);
  console.log(`  the servers use ${cores.toFixed(2)} cores; a phone gets ${phone.toFixed(0)} B/s, the projector ${(screen / 1000).toFixed(0)} KB/s`);
}

async function measure(title, servers) {
  console.log(title);
  const hall = await makeHall(servers[0], { maze: MAZE, solvers: ['astar'] });
  const join = (name, via) => hall.join(name, via, { keep: false });
  const projector = await join('', servers.at(-1));
  const players = [];
  while (players.length < PLAYERS) players.push(await join(`player ${players.length}`, servers[players.length % servers.length]));
  await answer(hall, players);
  await walk(hall, players, projector, servers);
  for (const each of [projector, ...players]) each.close();
  await Promise.all(servers.map((server) => server.stop()));
}

const wanted = (part) => process.argv.length === 2 || process.argv.includes(part);
if (wanted('sqlite')) await measure('One server, SQLite', [await startServer()]);
if (wanted('postgres')) {
  const postgres = await startPostgres({ durable: true });
  const servers = [await startServer({ database: postgres.url }), await startServer({ database: postgres.url })];
  await measure('Two servers, PostgreSQL; the timed moves cross between them', servers).finally(postgres.remove);
}
