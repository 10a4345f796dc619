// The worst requests that we know of for each route, at a server's own limits.
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { crc32, deflateSync } from 'node:zlib';

function png(width, height, rows) {
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(body), framed.length - 4);
    return framed;
  };
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const parts = [chunk('IHDR', header), chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))];
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...parts]);
}

/** One corridor that winds through the whole picture. `side` is odd. */
export function serpentine(side) {
  const stride = 1 + Math.ceil(side / 8);
  const rows = Buffer.alloc(stride * side);
  const open = (x, y) => (rows[y * stride + 1 + (x >> 3)] |= 0x80 >> (x & 7));
  for (let y = 1; y < side - 1; y++) {
    if (y % 2) for (let x = 1; x < side - 1; x++) open(x, y);
    else open(y % 4 ? side - 2 : 1, y);
  }
  return png(side, side, rows);
}

const sideOf = (cells) => Math.floor(Math.sqrt(cells));
const square = (side) => `width=${side}&height=${side}&seed=1`;
const odd = (number) => (number - 1) | 1;
const times = (count, name) => Array(count).fill(name).join();
const filled = (bytes, piece) => piece.repeat(Math.floor((bytes - 300) / piece.length));
const manyGoals = (count, side) => Array.from({ length: count }, (_, i) => [side - 1 - (i % 128), side - 1 - (i >> 7)]);

/** Each is `[method, path, body]`. `side` is that of the largest maze, and `watched` of the largest run. */
function searches(side, { solvers, generators, shapes }) {
  const open = `generator=empty&${square(side)}`;
  const tangled = `generator=binary-tree&${square(side)}&loops=1&terrain=0.5`;
  return [
    ...generators.map((name) => ['GET', `/solve?generator=${name}&${square(side)}&solvers=bfs`]),
    ...solvers.flatMap((name) => [
      ['GET', `/solve?generator=scatter&${square(side)}&moves=8&loot=1000&solvers=${times(32, name)}`],
      ['GET', `/solve?${tangled}&loot=18&solvers=${times(4, name)}`],
    ]),
    ...shapes.map((name) => ['GET', `/solve?shape=${name}&${square(name === 'circle' ? side >> 2 : side)}&stats=true`]),
    ['GET', `/solve?${square(side)}&mask=star&generator=kruskal`],
    ['GET', `/solve?${tangled}&solvers=astar:heuristic=landmarks,astar:heuristic=landmarks:moves=8`],
    ['GET', `/solve?${tangled}&loot_density=1&rooms=1000&stats=true`],
    ['GET', `/solve?${tangled.replace('binary-tree', 'kruskal')}&moves=8&loot=9&stats=true`],
    ['GET', `/solve?${open}&edits=${Array(1000).fill('loot:1').join(';')}`],
    ['GET', `/solve?${open}&edits=${Array(1000).fill('terrain:0.01').join(';')}`],
    ['GET', `/solve?${square(side)}&edits=${Array(1000).fill('rooms:1').join(';')}`],
    ...[100, 400, 10_000].map((count) => ['POST', `/solve?${tangled}`, { pairs: Array(count).fill({}) }]),
    ['POST', '/solve', { maze: { width: side, height: side, seed: 1, goals: manyGoals(16_384, side) } }],
  ];
}

function files(side, { formats }) {
  const loaded = `generator=empty&${square(side)}&loot_density=1`;
  return [
    ...formats.flatMap((name) => [
      ['GET', `/export?${loaded}&format=${name}`],
      ['GET', `/export?generator=binary-tree&${square(side)}&terrain=0.5&format=${name}${/svg|png|pdf/.test(name) ? '&solution=true' : ''}`],
    ]),
    ['GET', `/export?generator=kruskal&${square(side)}&loops=1&terrain=0.5&moves=8&loot=9&stats=true`],
    ...[0, 60, 100, 150, 300, side].map((each) => ['GET', `/book?count=100&title=${encodeURIComponent('迷路')}&${each ? square(each) : 'seed=1'}`]),
    ['GET', `/export?${square(side >> 3)}&format=png&scale=7`],
    ['POST', '/mazes?stats=true', { generator: 'empty', width: side, height: side, seed: 1, loot_density: 1 }],
    ['POST', `/solve?solvers=${times(32, 'wall-follower')}`, serpentine(odd(Math.min(side, 2801)))],
  ];
}

function bodies({ body_bytes: bytes }) {
  const maze = '{"width": 50, "seed": 1}';
  const log = filled(bytes, '0,0\\n');
  return [
    ['POST', '/solve', filled(bytes, `${'.'.repeat(2000)}\n`)],
    ['POST', '/solve', `{"goals": [${filled(bytes / 3, '[1,1],')}[1,1]]}`],
    ['POST', '/solve', `{"layers": [${filled(bytes / 6, '{},')}{}]}`],
    ['POST', '/check', `{"maze": ${maze}, "algorithm": "astar", "log": "${log}"}`],
    ['POST', '/check', `{"maze": ${maze}, "algorithm": "astar", "expanded": [${filled(bytes / 3, '[1,1],')}[1,1]]}`],
    ['POST', '/runs', `{"maze": ${maze}, "solvers": [{"name": "log", "algorithm": "bfs", "log": "${log}"}]}`],
  ];
}

function runs(side, { solvers }) {
  return [
    ...solvers.map((name) => ['POST', `/runs?${square(side)}&loops=0.1&loot=12&solvers=${times(8, name)}`, '']),
    ['GET', `/stream?${square(side)}&generator=kruskal&solvers=${times(8, 'random-mouse')}`],
    ['GET', `/export?${square(side)}&format=posthoc&solvers=bfs`],
    ['GET', '/book?count=100&shape=hex&width=72&height=72'],
    ['GET', '/export?shape=circle&height=390&format=pdf&solution=true'],
  ];
}

function comparisons({ generators, solvers }) {
  return [1, 4, 30].flatMap((side) => {
    const seeds = { 1: [10_000, 500], 4: [3000, 300], 30: [60] }[side];
    return seeds.flatMap((count) =>
      ['astar', solvers.at(-1)].map((solver) => [
        'GET',
        `/compare?width=${side}&height=${side}&seeds=${count}&generators=${times(32, generators[0])}&solvers=${times(32, solver)}`,
      ]),
    );
  });
}

/** Small enough to be tried on a connection's thread. */
function light(catalogue) {
  return [
    ...searches(128, catalogue),
    ...searches(32, catalogue).filter(([method]) => method === 'GET'),
    ...files(128, catalogue),
    ['POST', '/solve', png(4, 4, Buffer.alloc(60_000_000))],
    ['POST', '/solve', serpentine(127)],
    ['POST', '/solve', `{"layers": [${filled(65_536, '{},')}{}]}`],
    ['GET', `/solve?width=1&height=1&${'goal=0,0&'.repeat(7000)}`],
    ['GET', `/qr?text=${'x'.repeat(2000)}`],
    ...['/algorithms', '/openapi.json', '/mazecast-tiles-256.png', '/mazecast-tiles-hex-64.png'].map((path) => ['GET', path]),
  ];
}

/** What is asked of a stored maze and a run, once those exist. */
function afterwards(maze, run) {
  return [
    ...(maze ? [`/solve?maze=${maze}&stats=true`, `/mazes/${maze}`, `/solve?base=${maze}&loops=1&seed=1`] : []),
    ...['', '/spec', '/steps', '/export?format=posthoc', '/export?format=svg'].map((part) => `/runs/${run}${part}`),
  ].map((path) => ['GET', path]);
}

/** By kind. It stores a maze and a run as large as the server takes. */
export async function worstRequests(server) {
  const { limits } = (await server.api('GET', '/server')).json;
  const listed = (await server.api('GET', '/algorithms')).json;
  const names = (rows) => rows.map(({ name }) => name);
  const catalogue = {
    generators: names(listed.generators),
    solvers: names(listed.solvers),
    formats: names(listed.formats ?? []),
    shapes: listed.recipe_options.find(({ name }) => name === 'shape')?.choices.slice(1) ?? [],
  };
  const [side, watched] = [sideOf(limits.cells), sideOf(limits.trace_cells)];
  const maze = await server.api('POST', `/mazes?generator=binary-tree&${square(side)}&loot_density=0.1`, '');
  const run = await server.api('POST', `/runs?${square(watched)}&solvers=bfs,dfs,wall-follower&paused=true`, '');
  return {
    run: run.json,
    light: light(catalogue),
    searches: searches(side, catalogue),
    files: files(side, catalogue),
    bodies: bodies(limits),
    runs: runs(watched, catalogue),
    comparisons: comparisons(catalogue),
    stored: afterwards(maze.json.id, run.json.id),
  };
}

/** Reads at most `most` bytes of the answer, and keeps only its start. */
export function send(server, [method, path, body], most = Infinity) {
  const bytes = body?.constructor === Object ? JSON.stringify(body) : body;
  return new Promise((done, failed) => {
    const sent = request(`${server.url}/api/v1${path}`, { method, agent: false }, (response) => {
      const answer = { status: response.statusCode, size: 0, start: '' };
      response.on('data', (piece) => {
        if (!answer.size) answer.start = piece.toString('utf8', 0, 400);
        if ((answer.size += piece.length) > most) response.destroy();
      });
      response.on('error', () => {}).on('close', () => done(answer));
    });
    sent.on('error', failed).end(bytes);
  });
}

/** In bytes, since the process began. */
export const peakMemory = ({ pid }) => 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
