// The routes, as their documentation describes them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { SMALL_MAZE, assertOk, assertProblem, makeRun, metric } from '../support/http.js';
import { call, corpus, needsCorpus, root, startServer } from '../support/server.js';

let server;
before(async () => (server = await startServer()));
after(async () => assert.equal(await server.stop(), 0));

const get = async (path) => assertOk(await server.api('GET', path));
const store = async (body) => assertOk(await server.api('POST', '/mazes', body), 201);
const untimed = ({ results }) => results.map((result) => ({ ...result, time_us: 0 }));
const stepsOf = async (path) =>
  (await server.api('GET', path)).text.split('\n').filter(Boolean).map(JSON.parse);

test('a maze is solved alike from a body, an envelope and the store', async () => {
  const direct = assertOk(await server.api('POST', '/solve', SMALL_MAZE));
  const [{ solver, status, cost, path }] = direct.results;
  assert.deepEqual([solver, status, cost], ['astar', 'found', 13]);
  assert.equal(path.join(' '), '0,0 1,0 2,0 2,1 1,1 0,1');

  const { id } = await store(SMALL_MAZE);
  const envelope = await server.api('POST', '/solve', { maze: { id }, solvers: ['astar'] });
  assert.deepEqual(untimed(envelope.json), untimed(direct));
  assert.deepEqual(untimed(await get(`/solve?maze=${id}`)), untimed(direct));
  const nearest = await get(`/solve?maze=${id}&start=2,0&goal=0,1&goal=0,0`);
  assert.equal(nearest.results[0].cost, 2);
});

test('a drawn seed is echoed, and gives the same maze again', async () => {
  const first = await get('/solve?width=15&solvers=dfs,bfs&stats=true');
  const seed = encodeURIComponent(first.maze.seed);
  const again = await get(`/solve?width=15&solvers=dfs,bfs&stats=true&seed=${seed}`);
  assert.deepEqual([again.maze, untimed(again)], [first.maze, untimed(first)]);
  assert.equal(first.maze.stats.loops, 0);
});

test('a small maze that needs much work is finished on a worker', async () => {
  const { results } = await get('/solve?generator=aldous-broder&width=1&height=1500&seed=1');
  assert.equal(results[0].cost, 1499);
  const mouse = await get('/solve?generator=empty&width=1&height=1500&solvers=bfs,random-mouse');
  assert.deepEqual(
    mouse.results.map((result) => result.status),
    ['found', 'found'],
  );
});

test('a stored maze has an id of its content, and is read from the store once', async () => {
  const answer = await server.api('POST', '/mazes', { width: 9, height: 7, seed: 42 });
  const { id, width, height, start, goals } = assertOk(answer, 201);
  assert.deepEqual([width, height, start, goals], [9, 7, [0, 0], [[8, 6]]]);
  assert.equal(answer.headers.get('location'), `/api/v1/mazes/${id}`);
  const loads = await metric(server, 'mazecast_mazes_loaded_total');
  const document = await get(`/mazes/${id}`);
  assert.equal(document.id, id);
  assert.equal((await store(document)).id, id);
  assert.equal((await store({ width: 9, height: 7, seed: '42' })).id, id);
  await get(`/solve?maze=${id}`);
  assert.equal(await metric(server, 'mazecast_mazes_loaded_total'), loads + 1);
});

test('the three ways to export give the same file', async () => {
  const { id } = await store({ width: 8, height: 8, seed: 1 });
  const run = await makeRun(server);
  const types = { json: /json/, txt: /^text\/plain/, png: /^image\/png/, svg: /^image\/svg/ };
  for (const [format, type] of Object.entries(types)) {
    const stored = await server.api('GET', `/mazes/${id}?format=${format}`);
    assert.match(stored.headers.get('content-type'), type);
    for (const path of ['/export?width=8&height=8&seed=1&', `${run.path}/export?`]) {
      assert.deepEqual((await server.api('GET', `${path}format=${format}`)).bytes, stored.bytes);
    }
  }
  const lane = await get(`${run.path}/export?format=posthoc&lane=0`);
  const expansions = lane.events.filter(({ type }) => type === 'expanding');
  assert.equal(expansions.length, run.results[0].expanded);
  assertProblem(await server.api('GET', `${run.path}/export?format=posthoc&lane=1`), 422, /lane/);
});

test('a run is read back without its token, and has a line for each step', async () => {
  const run = await makeRun(server, { maze: SMALL_MAZE, solvers: ['bfs', { name: 'astar' }] });
  assert.equal(run.url, `/r/${run.id}`);
  assert.deepEqual(
    run.results.map(({ cost }) => cost),
    [13, 13],
  );
  const read = await get(run.path);
  assert.equal(read.host_token, undefined);
  assert.deepEqual([read.trace, read.playback, read.results], [run.trace, run.playback, run.results]);

  const steps = await stepsOf(`${run.path}/steps`);
  assert.equal(steps.length, run.step_count);
  assert.equal(steps.flat().filter(({ op }) => op === 'done').length, 2);
  assert.deepEqual(await stepsOf(`${run.path}/steps?from=2&to=5`), steps.slice(2, 5));
  const long = await makeRun(server, { maze: { width: 150, height: 150 } });
  assert.equal((await stepsOf(`${long.path}/steps`)).length, long.step_count);
});

test('a file becomes a run, with options in the query', async () => {
  const answer = await server.api('POST', '/runs?solvers=bfs&paused=true&position=2', 'A..\n##.\nB..');
  const { playback, results } = assertOk(answer, 201);
  assert.deepEqual([playback.paused, playback.position, results[0].cost], [true, 2, 6]);
});

test('the host moves the clock, and what is left out stays', async () => {
  const run = await makeRun(server);
  const clock = async (playback) => assertOk(await run.patch({ playback })).playback;
  assert.deepEqual(await clock({ position: 5, speed: 3 }), {
    paused: true,
    position: 5,
    speed: 3,
    revision: 2,
  });
  assert.deepEqual(await clock({ position: 'end' }), {
    paused: true,
    position: run.step_count,
    speed: 3,
    revision: 3,
  });
  assert.equal(assertOk(await run.patch({})).playback.revision, 3);
});

test('a swap keeps the link and the other half of the spec, and restarts the clock', async () => {
  const run = await makeRun(server, { solvers: ['bfs'], playback: { paused: true, position: 9 } });
  const mazes = assertOk(await run.patch({ maze: SMALL_MAZE, playback: { paused: true } }));
  assert.notEqual(mazes.trace, run.trace);
  assert.deepEqual([mazes.id, mazes.playback.position, mazes.results[0].solver], [run.id, 0, 'bfs']);
  const solvers = assertOk(await run.patch({ solvers: ['dijkstra'] }));
  assert.deepEqual([solvers.results[0].cost, solvers.playback.paused], [13, false]);
  assert.equal(solvers.playback.speed, solvers.default_speed);
  const large = assertOk(await run.patch({ maze: { width: 200, height: 200 } }));
  assert.equal((await get(run.path)).trace, large.trace);
});

test('of two swaps that expect the same trace, one is refused and changes nothing', async () => {
  const run = await makeRun(server);
  assertOk(await run.patch({ playback: { position: 3 }, if_trace: run.trace }));
  const answers = await Promise.all([2, 3].map((seed) => run.patch({ maze: { seed }, if_trace: run.trace })));
  const [won, lost] = answers.sort((one, other) => one.status - other.status);
  assertProblem(lost, 409, /have changed/);
  assert.equal((await get(run.path)).trace, assertOk(won).trace);
});

test('the page finds its files from a run link with or without a final slash', async () => {
  for (const path of ['/', '/r/abc', '/r/abc/']) {
    const { text } = await call(server.url + path);
    assert.equal(new URL(/<base href="(.*?)"/.exec(text)[1], `http://host/sub${path}`).pathname, '/sub/');
  }
});

test('racing commands are all applied, one after another', async () => {
  const run = await makeRun(server);
  const commands = Array.from({ length: 20 }, (_, position) => run.patch({ playback: { position } }));
  const clocks = (await Promise.all(commands)).map((answer) => assertOk(answer).playback);
  assert.equal(new Set(clocks.map(({ revision }) => revision)).size, 20);
  assert.deepEqual(
    (await get(run.path)).playback,
    clocks.find(({ revision }) => revision === 21),
  );
});

test('/compare gives a table, and /check a verdict', async () => {
  const { results } = await get('/compare?generators=kruskal&solvers=bfs&seeds=3');
  assert.deepEqual([results.length, results[0].found, results[0].cost_ratio.mean], [1, 3, 1]);
  const search = {
    maze: SMALL_MAZE,
    algorithm: 'bfs',
    expanded: [
      [0, 0],
      [0, 1],
    ],
  };
  const verdict = assertOk(await server.api('POST', '/check', search));
  assert.deepEqual([verdict.ok, verdict.step], [false, 1]);
});

test('a QR code is as large as its text needs', async () => {
  const side = async (text) =>
    /viewBox="0 0 (\d+)/.exec((await server.api('GET', `/qr?text=${text}`)).text)[1];
  const margins = 8;
  assert.equal((await side('hello')) - margins, 21);
  assert.ok((await side('x'.repeat(2000))) > 150);
  assertProblem(await server.api('GET', `/qr?text=${'x'.repeat(2001)}`), 422, /2000/);
});

test('the longest edits fit in a query', async () => {
  const edits = Array(1454).fill('cost:1,1,9').join(';');
  const { maze } = await get(`/solve?edits=${encodeURIComponent(edits)}`);
  assert.equal(maze.recipe.edits, edits);
});

test('the page is served from the binary, with validators and a strict policy', async () => {
  const page = await call(`${server.url}/?anything=goes`);
  assert.match(page.headers.get('content-security-policy'), /^default-src 'self';/);
  assert.equal(page.headers.get('cache-control'), 'no-cache');
  assert.ok(page.text.includes(`<meta name="page" content="${(await get('/server')).page}">`));

  const url = `${server.url}/static/net/api.js`;
  const script = await call(url);
  assert.deepEqual(script.bytes, readFileSync(join(root, 'static/net/api.js')));
  assert.match(script.headers.get('content-type'), /^text\/javascript/);
  const again = await call(url, 'GET', undefined, { 'If-None-Match': script.headers.get('etag') });
  assert.deepEqual([again.status, again.text], [304, '']);
  const { headers, text } = await call(url, 'HEAD', undefined, { 'Accept-Encoding': 'identity' });
  assert.deepEqual([Number(headers.get('content-length')), text], [script.bytes.length, '']);
});

test('bad input gets a problem that names its cause, and changes nothing', async () => {
  const run = await makeRun(server);
  const cases = [
    ['GET', '/solve?width=0', undefined, 422, /width.*from 1/],
    ['GET', '/solve?width=1000000000', undefined, 422, /width/],
    ['GET', '/solve?width=60000&height=60000', undefined, 422, /17,?640,?000/],
    ['POST', '/solve', { width: 60000, height: 60000 }, 422, /17,?640,?000/],
    ['GET', '/solve?generator=magic', undefined, 422, /(?=.*magic).*kruskal/],
    ['GET', '/solve?solvers=magic', undefined, 422, /(?=.*magic).*astar/],
    ['GET', '/solve?widht=3', undefined, 400, /widht.*width/],
    ['GET', '/solve?width=3&width=4', undefined, 422, /width.*once/],
    ['GET', '/solve?seed=%ff', undefined, 400, /seed.*UTF-8/],
    ['GET', '/solve?seed=a%00b', undefined, 400, /seed.*NUL/],
    ['GET', '/solve?start=20,0', undefined, 422, /start/],
    ['GET', `/solve?maze=${'0'.repeat(32)}`, undefined, 404, /maze/],
    ['POST', '/solve', '{"width": 3,\n "height": }', 400, /line 2/],
    ['POST', '/solve?start=1,0', 'A#.\n..B\n', 422, /start/],
    ['POST', '/mazes', 'type octile\nheight 3\nwidth 3\nmap\n...\n.', [400, 422], /line/],
    ['POST', '/runs', { playbak: {} }, 400, /playbak/],
    ['POST', '/runs', { playback: { speed: 0 } }, 422, /speed.*0.01/],
    ['POST', '/runs', { playback: { pause: true } }, 400, /pause.*paused/],
    ['POST', '/runs?paused=1', { playback: { speed: 2 } }, 422, /not both/],
    ['POST', '/check', undefined, 400, /body is empty/],
    ['GET', '/algorithms?x=1', undefined, 400, /"x"/],
    ['GET', '/qr', undefined, 422, /text/],
    ['GET', '/mazes/nope', undefined, 404, /32 hex/],
    ['GET', '/runs/nope/steps', undefined, 404, /no run/],
    ['GET', `/runs/${'a'.repeat(22)}/stream`, undefined, 404, /run/],
    ['GET', `${run.path}/stream?mode=some`, undefined, 422, /mode.*all/],
    ['GET', `${run.path}/stream`, undefined, 426, /websocket/],
    ['GET', '/stream?width=0', undefined, 422, /width/],
    ['GET', '/stream?width=5&speed=2', undefined, 426, /websocket/],
    ['GET', '/nowhere', undefined, 404, /openapi/],
    ['PUT', run.path, undefined, 405, /PUT/],
    ['PATCH', run.path, { playback: { position: 3 } }, 401, /Bearer/],
  ];
  for (const [method, path, body, statuses, detail] of cases) {
    const answer = await server.api(method, path, body);
    assert.ok([statuses].flat().includes(answer.status), `${method} ${path}: ${answer.text}`);
    assertProblem(answer, answer.status, detail);
  }
  assertProblem(await run.patch(''), 400, /playback/);
  assertProblem(await run.patch({ paused: false }), 400, /paused.*playback/);
  assertProblem(await run.patch({ maze: { width: 0 }, playback: { position: 3 } }), 422, /width/);
  assertProblem(await run.patch({ maze: { width: 5 }, playback: { position: -1 } }), 422, /position/);
  const { trace, playback } = await get(run.path);
  assert.deepEqual([trace, playback], [run.trace, run.playback]);
});

test('a cause that a program may act on has a code', async () => {
  for (const [method, path, body, code] of [
    ['GET', '/solve?colour=red', undefined, 'unknown_name'],
    ['POST', '/runs', { maze: { colour: 'red' } }, 'unknown_name'],
    ['GET', '/solve?width=60000&height=60000', undefined, 'over_limit'],
    ['POST', '/runs', { maze: { width: 4000, height: 4000 } }, 'over_limit'],
    ['GET', '/solve?width=5&height=5&rooms=20', undefined, 'no_space'],
    ['GET', '/solve?width=5&height=5&edits=loot:30', undefined, 'no_space'],
    ['GET', '/solve?edits=loot:many', undefined, undefined],
  ]) {
    const answer = await server.api(method, path, body);
    assert.ok(answer.status >= 400, path);
    assert.equal(answer.json.code, code, answer.text);
  }
});

test('the APEC 2019 contest maze costs 105', needsCorpus, async () => {
  const { id } = await store(readFileSync(join(corpus, 'micromouse/classic-apec2019.txt')));
  assert.equal((await get(`/solve?maze=${id}`)).results[0].cost, 105);
});

test('every row of arena.map.scen matches', needsCorpus, async () => {
  const { id } = await store(readFileSync(join(corpus, 'movingai/arena.map')));
  const text = readFileSync(join(corpus, 'movingai/arena.map.scen'), 'utf8');
  const rows = text.trim().split('\n').slice(1);
  assert.ok(rows.length > 100);
  for (const row of rows) {
    const [x, y, goalX, goalY, length] = row.trim().split(/\s+/).slice(4);
    const { results } = await get(`/solve?maze=${id}&start=${x},${y}&goal=${goalX},${goalY}`);
    assert.ok(Math.abs(results[0].cost - length) <= 0.0051, `${row}: ${results[0].cost}`);
  }
});

test('an empty body is not taken for a random maze', async () => {
  const asCurl = { 'Content-Type': 'application/x-www-form-urlencoded' };
  for (const path of ['/mazes', '/solve?solvers=bfs', '/export?format=txt', '/check', '/runs'])
    assertProblem(await server.api('POST', path, '', asCurl), 400, /the body is empty/);
  assert.equal(assertOk(await server.api('POST', '/solve?width=3', '', asCurl)).maze.width, 3);
  assert.equal(assertOk(await server.api('POST', '/solve', {})).maze.width, 20);
  assertOk(await server.api('POST', '/runs'), 201);
});

test('a search is not checked against a random maze', async () => {
  const check = (maze) => server.api('POST', '/check', { maze, algorithm: 'bfs', path: [[0, 0]] });
  const empty = { generator: 'empty', width: 3, height: 3 };
  const random = [{ width: 3 }, { ...empty, terrain: 0.5 }, { ...empty, edits: 'terrain:0.5' }];
  for (const maze of [undefined, ...random]) assertProblem(await check(maze), 422, /its seed/);
  for (const maze of [empty, { ...empty, edits: 'wall:0,0,e' }])
    assert.equal(assertOk(await check(maze)).best_cost, 4);
});

test('a verdict notes what it could not read', async () => {
  const maze = { generator: 'empty', width: 2, height: 1 };
  for (const [search, note] of [
    [{ log: "0,0\n1,0\npath: ['over there']\n" }, /path at line 3 has no cells/],
    [{ log: '{"at": [0, 0], "gg": 0}\n{"at": [1, 0]}\n' }, /not read: "gg"\./],
    [{ expanded: [[0, 0], { at: [1, 0], gg: 1, f: 1, prent: [0, 0] }] }, /: "gg", "prent"\./],
  ]) {
    const answer = await server.api('POST', '/check', { maze, algorithm: 'bfs', ...search });
    assert.match(assertOk(answer).notes.join(), note);
  }
});

test('a misshapen request is told what would do', async () => {
  assertProblem(await server.api('PUT', '/solve'), 405, /GET, HEAD, POST/);
  assertProblem(await server.api('POST', '/solve', { solvers: [] }), 422, /solvers is empty/);
  const flat = { width: 3, solvers: ['bfs'] };
  for (const path of ['/solve', '/runs'])
    assertProblem(await server.api('POST', path, flat), 400, /recipe goes inside "maze"/);
});

test('many pairs are solved as each would be alone, however they are written', async () => {
  const { id } = await store({ width: 30, height: 30, seed: 1, loops: 0.3, terrain: 0.3 });
  const pairs = Array.from({ length: 400 }, (_, i) => [[i % 30, (i * 7) % 29], [(i * 11) % 23, i % 17]]);
  const solvers = 'solvers=astar,bfs';
  const solve = async (query, body) => assertOk(await server.api('POST', `/solve?${solvers}&${query}`, body)).pairs;
  const many = await solve(`maze=${id}`, { pairs });
  assert.deepEqual(many.map(({ start, goals }) => [start, ...goals]), pairs);
  for (const i of [0, 1, 399]) {
    assert.deepEqual(untimed(many[i]), untimed(await get(`/solve?maze=${id}&${solvers}&start=${pairs[i][0]}&goal=${pairs[i][1]}`)));
  }
  const [named] = await solve('', { maze: { id }, pairs: [{ start: pairs[1][0], goal: pairs[1][1] }] });
  assert.deepEqual(untimed(named), untimed(many[1]));
  const [{ results }] = await solve('pair=0,0,2,1&paths=false', '..#\n#..\n');
  assert.deepEqual([results[0].cost, results[0].path], [3, undefined]);
});

test('a wrong pair is named by its index', async () => {
  const solve = (pairs) => server.api('POST', '/solve', { maze: { width: 5, height: 5 }, pairs });
  assertProblem(await solve([{}, { goal: [5, 0] }]), 422, /^pairs\[1\]: goal \[5, 0\] is outside/);
  assertProblem(await solve([7]), 422, /^pairs\[0\]: a pair is/);
  assertProblem(await solve([{ end: [1, 1] }]), 400, /^pairs\[0\].*"end"/);
  assertProblem(await solve([]), 422, /from 1 to 10000/);
  assertProblem(await solve(Array(10_001).fill({})), 422, /not 10001/);
});

test('a stored maze is a mask, also for a run that another server opens', async (t) => {
  const { id } = await store('#####\n#...#\n#.###\n#.###\n#####\n');
  const maze = { width: 20, height: 20, seed: 1, shape: 'hex', mask: id };
  const { maze: summary, results } = await get(`/solve?${new URLSearchParams(maze)}`);
  assert.ok(summary.open_cells < 400 && results[0].status === 'found');
  const run = await makeRun(server, { maze });
  const other = await startServer({ database: server.database });
  t.after(() => other.stop());
  assert.equal(assertOk(await other.api('GET', run.path)).trace, run.trace);
  assertProblem(await server.api('GET', `/solve?mask=${'0'.repeat(32)}`), 404, /no stored maze/);
});
