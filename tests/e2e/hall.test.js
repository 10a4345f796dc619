// Rounds, talks and captions, through the real server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { startPostgres } from '../support/cluster.js';
import { makeHall } from '../support/hall.js';
import { SMALL_MAZE, assertOk, assertProblem, metric, serverFor } from '../support/http.js';
import { startServer } from '../support/server.js';

let server;
before(async () => (server = await startServer()));
after(async () => assert.equal(await server.stop(), 0));

const OPEN_GROUND = { generator: 'empty', width: 5, height: 5, seed: 1 };
const SMALL = { maze: SMALL_MAZE, solvers: ['bfs'] };
const place = (text) => text.split(',').map(Number);
const cells = (text) => text.split(' ').map(place);
const THE_WAY = cells('1,0 2,0 2,1 1,1 0,1');

function assertError(reply, status, detail) {
  assert.deepEqual([reply.type, reply.status], ['error', status], JSON.stringify(reply));
  assert.match(reply.detail, detail);
}

test('a next-cell round pauses the run, keeps its answers secret, and counts each player once', async () => {
  const hall = await makeHall(server, { maze: OPEN_GROUND, solvers: ['astar'] });
  await hall.patch({ playback: { position: hall.start + 2, paused: false, speed: 0.01 } });
  const [ann, bob, eve, screen] = await Promise.all(['ann', 'bob', 'eve', ''].map((name) => hall.join(name)));
  const opened = await hall.open({ kind: 'next-cell', lane: 0 });
  const asked = { kind: 'next-cell', lane: 0, position: hall.start + 2, trace: hall.trace };
  assert.deepEqual(opened, { round: 1, open: true, players: 0, ...asked });

  await ann.play('answer', 1, { at: [4, 4] });
  const { name } = await ann.play('answer', 1, { at: [1, 0] });
  assert.match(name, /^[A-Z][a-z]+ [A-Z][a-z]+ \d\d$/);
  assert.equal((await (await hall.join('ann')).play('answer', 1, { at: [1, 0] })).name, name);
  await bob.play('answer', 1, { at: [0, 1] });
  await eve.play('answer', 1, { at: [2, 2] });
  await screen.next('crowd', ({ players }) => players === 3);
  assert.equal(screen.last.playback.paused, true);
  assert.deepEqual(await hall.read(1), { ...opened, players: 3 });
  assertProblem(await server.api('GET', `${hall.path}/rounds/1?format=csv`), 409, /still open/);
  assertProblem(await hall.host('POST', '/rounds', { kind: 'winner' }), 409, /round 1 is still open/);

  const closed = await hall.close(1);
  assert.equal(closed.right, 2);
  assert.deepEqual(closed.tally, [
    { at: [1, 0], count: 1, right: true },
    { at: [0, 1], count: 1, right: true },
    { at: [2, 2], count: 1, right: false },
  ]);
  assert.equal(closed.leaders[0].name, name);
  assert.match(closed.solution.why, /f = g \+ h, here 1 \+ 7\. One other cell ties/);
  assert.deepEqual(await eve.next('round', ({ open }) => !open), { type: 'round', ...closed });
  assert.deepEqual(await (await hall.join('late')).next('round'), { type: 'round', ...closed });
  assert.deepEqual(await hall.close(1), closed);
  assertError(await eve.play('answer', 1, { at: [1, 0] }), 409, /round 1 is closed/);

  const csv = await server.api('GET', `${hall.path}/rounds/1?format=csv`);
  assert.match(csv.text, new RegExp(`^name,x,y,right,time_ms\r\n${name},1,0,true,\\d+\r\n.*\r\n.*,2,2,false,\\d+\r\n$`));

  await hall.seek(3);
  await eve.next('round', ({ tally }) => !tally);
  assert.deepEqual(await hall.read(1), closed);
});

test('the right cells are the ties of an independent reading of the steps', async () => {
  const keys = {
    astar: ({ g, h }) => g + h,
    dijkstra: ({ g }) => g,
    greedy: ({ h }) => h,
    bfs: ({ g }) => g,
    dfs: ({ step }) => -step,
  };
  const maze = { generator: 'kruskal', width: 12, height: 12, loops: 0.8, terrain: 0.2, seed: 3 };
  const hall = await makeHall(server, { maze, solvers: Object.keys(keys) });
  const { text } = await server.api('GET', `${hall.path}/steps?from=${hall.start}`);
  const steps = text.trim().split('\n').map((line) => JSON.parse(line));
  let ties = 0;
  for (const [lane, key] of Object.values(keys).entries()) {
    const waiting = new Map();
    for (let step = 0; step < 20; step++) {
      for (const event of steps[step].filter((each) => each.lane === lane)) {
        if (event.op === 'reach') waiting.set(String(event.at), key({ ...event, step }));
        if (event.op === 'expand') waiting.delete(String(event.at));
      }
      if (step % 4 !== 1) continue;
      const least = Math.min(...waiting.values());
      const expected = [...waiting.keys()].filter((at) => waiting.get(at) === least);
      await hall.seek(step + 1);
      const { solution } = await hall.close((await hall.open({ kind: 'next-cell', lane })).round);
      assert.deepEqual(solution.cells.map(String).sort(), expected.sort(), `lane ${lane}, step ${step}`);
      ties += expected.length > 1;
    }
  }
  assert.ok(ties > 5);
});

test('a winner round is won by every lane with the fewest, but not by one that cannot run', async () => {
  const maze = { ...OPEN_GROUND, terrain: 0.3 };
  const hall = await makeHall(server, { maze, solvers: ['bfs', 'greedy', 'jps', 'greedy'] });
  assert.equal(hall.results[2].status, 'unsupported');
  const player = await hall.join('ann');
  await hall.open({ kind: 'winner' });
  assertError(await player.play('answer', 1, { lane: 4 }), 422, /lane must be from 0 to 3/);
  assertError(await player.play('answer', 1, { at: [0, 0] }), 422, /asks for a lane/);
  assert.equal((await player.play('answer', 1, { lane: 3 })).lane, 3);
  const { solution, right, tally } = await hall.close(1);
  assert.deepEqual([solution.lanes, right, tally], [[1, 3], 1, [{ lane: 3, count: 1, right: true }]]);
});

test('a walk is checked move by move, and any part of it may be sent again', async () => {
  const hall = await makeHall(server, SMALL);
  const [ann, bob, screen] = await Promise.all(['ann', 'bob', ''].map((name) => hall.join(name)));
  assert.equal((await hall.open({ kind: 'walk', fog: true })).fog, true);
  const walk = (from, text) => ann.play('walk', 1, { from, cells: cells(text) });
  assertError(await walk(0, '0,1'), 422, /move 1, from \[0, 0\] to \[0, 1\], goes through a wall/);
  assertError(await walk(0, '1,0 1,0'), 422, /move 2.*not to a neighbour/);
  assertError(await walk(0, '9,0'), 422, /from \[0, 0\] to \[2, 1\]/);
  ann.say('walk', 1, { from: 0, cells: cells('1,0 2,0') });
  bob.say('walk', 1, { from: 0, cells: [] });
  const crowd = await screen.next('crowd', ({ walking }) => walking === 2);
  assert.deepEqual(crowd.cells, cells('0,0,1 2,0,1'));
  assert.equal((await ann.next('crowd', ({ walking }) => walking === 2)).cells, undefined);

  const gap = await walk(3, '1,1');
  assertError(gap, 409, /send the walk again from 2/);
  assert.equal(gap.moves, 2);
  assertError(await walk(1, '0,0'), 409, /cannot be taken back/);
  assertError(await walk(2, '2,1 1,1 0,1 1,1'), 422, /after the goal/);
  const finish = await walk(1, '2,0 2,1 1,1 0,1');
  assert.deepEqual([finish.type, finish.cost, finish.moves], ['accepted', 13, 5]);
  assert.deepEqual(await ann.play('walk', 1, { from: 0, cells: THE_WAY }), finish);
  await bob.play('walk', 1, { from: 0, cells: [...cells('1,0 0,0'), ...THE_WAY] });

  const { players, right, leaders, tally, solution } = await hall.close(1);
  assert.deepEqual([players, right, leaders.map(({ cost }) => cost)], [2, 1, [13, 15]]);
  assert.deepEqual(tally.map(({ count }) => count), [2, 2, 2, 2, 2, 2]);
  assert.deepEqual(solution.searches.map(({ solver, seen }) => `${solver} ${seen}`), ['bfs eeeeee', 'astar eeeeee']);
});

for (const shape of ['hex', 'triangle', 'circle']) {
  test(`the best path through a ${shape} maze is a right walk`, async () => {
    const hall = await makeHall(server, { maze: { shape, width: 8, height: 6, seed: 1 }, solvers: ['bfs'] });
    await hall.open({ kind: 'walk' });
    const finish = await (await hall.join('ann')).play('walk', 1, { from: 0, cells: hall.results[0].path.slice(1) });
    assert.equal(finish.cost, hall.best_cost);
    assert.equal((await hall.close(1)).right, 1);
  });
}

test('what cannot be asked or played is refused with its reason', async (t) => {
  const strict = await serverFor(t, '--max-players', 2);
  const hall = await makeHall(strict, SMALL);
  const ask = (question) => hall.host('POST', '/rounds', question);
  assertProblem(await strict.api('POST', `${hall.path}/rounds`, { kind: 'winner' }), 401, /only the host/);
  assertProblem(await ask({ kind: 'quiz' }), 422, /next-cell, winner/);
  assertProblem(await ask({ kind: 'winner', fog: true }), 400, /fog/);
  assertProblem(await ask({ kind: 'next-cell', lane: 1 }), 422, /from 0 to 0/);
  await hall.seek(99);
  assertProblem(await ask({ kind: 'next-cell' }), 422, /expands no cell after/);
  assertProblem(await strict.api('GET', `${hall.path}/rounds/1`), 404, /no round 1/);
  assertProblem(await strict.api('GET', `${hall.path}/rounds/x`), 404, /counted from 1/);

  const players = await Promise.all(['a', 'b', 'c'].map((name) => hall.join(name)));
  assertError(await players[0].play('answer', 1, { lane: 0 }), 404, /no round 1/);
  await hall.open({ kind: 'winner' });
  assertProblem(await strict.api('PATCH', `${hall.path}/rounds/1`, { open: false }), 401, /only the host/);
  assertProblem(await hall.host('PATCH', '/rounds/1', { open: true }), 422, /never opened again/);
  for (const player of players.slice(0, 2)) await player.play('answer', 1, { lane: 0 });
  assertError(await players[2].play('answer', 1, { lane: 0 }), 409, /full: it takes 2 players/);
  assertError(await players[0].play('answer', 1, { lane: 0, player: 'b' }), 403, /one connection is one player/);
  assertError(await players[0].play('answer', 1, { lane: 0, player: 7 }), 422, /player must be/);
  assertError(await players[0].play('walk', 1, { from: 0, cells: [] }), 422, /an answer, not a walk/);

  await hall.patch({ maze: { width: 200, height: 200, seed: 1 } });
  const swapped = await hall.read(1);
  assert.deepEqual([swapped.open, swapped.players], [false, 2]);
  assertProblem(await ask({ kind: 'walk' }), 422, /at most 16384 cells/);
});

test('an accepted answer survives kill -9, and its secret is not on the disk', async (t) => {
  const first = await startServer();
  const hall = await makeHall(first, SMALL);
  await hall.open({ kind: 'winner' });
  const accepted = await (await hall.join('the-secret-word')).play('answer', 1, { lane: 0 });
  await first.stop('SIGKILL');
  for (const file of [first.database, `${first.database}-wal`]) assert.ok(!readFileSync(file).includes('secret-word'));
  const second = await startServer({ database: first.database });
  t.after(() => second.stop());
  assert.deepEqual(await (await hall.join('the-secret-word', second)).play('answer', 1, { lane: 0 }), accepted);
  assert.equal((await hall.close(1, second)).players, 1);
});

test('a talk is for the host alone, and its caption and slide for everyone', async () => {
  const hall = await makeHall(server, { caption: 'Welcome' });
  const viewer = await hall.join('');
  assert.deepEqual(await viewer.next('caption'), { type: 'caption', text: 'Welcome' });
  assertProblem(await hall.host('GET', '/talk'), 404, /no talk/);

  const slide = { maze: { loops: 0.3, seed: '1' }, solvers: ['bfs'], position: 9, lane: 0, question: { kind: 'winner' } };
  const talk = { title: "Bob's <b>talk</b> — ✓", slides: [slide] };
  const stored = assertOk(await hall.host('PUT', '/talk', talk));
  assert.deepEqual(assertOk(await hall.host('GET', '/talk')), talk);
  assertProblem(await server.api('GET', `${hall.path}/talk`), 401, /only the host/);
  const wrong = { slides: [slide, { ...slide, question: { kind: 'next-cell', lane: 3 } }] };
  assertProblem(await hall.host('PUT', '/talk', wrong), 422, /^slide 2: .*lane 3/);
  assertProblem(await hall.patch({ caption: 'x'.repeat(2001) }), 422, /at most 2000 bytes/);

  assert.equal(assertOk(await hall.patch({ caption: 'Two\nlines', slide: 1 })).caption, 'Two\nlines');
  const told = await viewer.next('caption', ({ slide: number }) => number);
  assert.deepEqual(told, { type: 'caption', text: 'Two\nlines', slide: 1, lane: 0, talk: stored.talk });
  assert.equal(assertOk(await hall.patch({ solvers: ['dfs'] })).caption, 'Two\nlines');
});

test('deleting a run gives back the space of its talk, rounds and answers', async (t) => {
  const own = await serverFor(t);
  const hall = await makeHall(own, { caption: 'Welcome' });
  await hall.host('PUT', '/talk', { title: 'First', slides: [] });
  await hall.host('PUT', '/talk', { slides: [] });
  await hall.open({ kind: 'winner' });
  await (await hall.join('ann')).play('answer', 1, { lane: 0 });
  assertOk(await hall.host('DELETE', ''), 204);
  assert.equal(await metric(own, 'mazecast_store_bytes'), 0);
});

test('servers on PostgreSQL share a round: its count, its crowd and a walk that moves between them', async (t) => {
  const postgres = await startPostgres();
  const [one, two] = await Promise.all([1, 2].map(() => startServer({ database: postgres.url })));
  t.after(() => Promise.all([one.stop(), two.stop()]).finally(postgres.remove));
  const hall = await makeHall(one, SMALL);
  const [screen, ann, bob] = await Promise.all([hall.join(''), hall.join('ann'), hall.join('bob', two)]);
  assertOk(await hall.host('PUT', '/talk', { slides: [{ ...SMALL, lane: 0 }] }, two));
  await hall.patch({ slide: 1 });
  await bob.next('caption', ({ lane }) => lane === 0);

  await hall.open({ kind: 'winner' });
  await Promise.all([ann, bob, await hall.join('ann', two)].map((each) => each.play('answer', 1, { lane: 0 })));
  await screen.next('crowd', ({ players }) => players === 2);
  assert.equal((await hall.close(1, two)).right, 2);

  await hall.open({ kind: 'walk' }, two);
  for (const each of [ann, bob]) each.say('walk', 2, { from: 0, cells: THE_WAY.slice(0, 2) });
  await screen.next('crowd', (crowd) => String(crowd.cells) === '2,0,2');
  bob.close();
  const moved = await hall.join('bob');
  assert.equal((await moved.play('walk', 2, { from: 2, cells: THE_WAY.slice(2) })).moves, 0);
  assert.equal((await moved.play('walk', 2, { from: 0, cells: THE_WAY })).cost, 13);
  await screen.next('crowd', ({ walking, players }) => walking === 1 && players === 1);
  await hall.close(2, two);
  assert.equal((await ann.next('round', ({ round, open }) => round === 2 && !open)).leaders.length, 1);
});
