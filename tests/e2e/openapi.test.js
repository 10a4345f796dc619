// Holds the server's real answers against its OpenAPI document.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { SMALL_MAZE, makeRun } from '../support/http.js';
import { call, startServer } from '../support/server.js';

let server, document, ajv;

/** The published schemas allow new fields. Here an undescribed field is a fault. */
const closed = (_, value) => (value?.properties ? { additionalProperties: false, ...value } : value);
const follow = (item) =>
  item.$ref
    ?.split('/')
    .slice(1)
    .reduce((at, key) => at[key], document) ?? item;

before(async () => {
  server = await startServer();
  document = JSON.parse((await server.api('GET', '/openapi.json')).text, closed);
  ajv = new Ajv({ strict: false, inlineRefs: false, allErrors: true }).addSchema(document, 'api');
});
after(async () => assert.equal(await server.stop(), 0));

function assertFits(schema, value, what) {
  const fits = ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/')));
  assert.ok(fits(value), `${what}: ${JSON.stringify(fits.errors)}`);
}

test('every operation answers as described', async () => {
  const recipe = {
    width: 12,
    height: 9,
    rooms: 1,
    loot: 2,
    loops: 0.2,
    terrain: 0.2,
    edits: 'cost:1,1,5',
    seed: 1,
  };
  const search = { algorithm: 'bfs', expanded: [[0, 0], { at: [5, 5], g: 1 }] };
  const run = await makeRun(server, { maze: recipe, solvers: ['flood-fill', { name: 'log', ...search }] });
  const maze = (await server.api('POST', '/mazes', recipe)).json;
  const solvers = (await server.api('GET', '/algorithms')).json.solvers.map(({ name }) => name);
  const requests = [
    ['listAlgorithms'],
    ['solve', `?solvers=${solvers}&stats=true&generator=growing-tree&width=6&height=6`],
    ['solve', `?base=${maze.id}&loot_density=0.1&start=1,1&goal=2,2`],
    ['solve', '?shape=hex&mask=disc&solvers=astar:heuristic=landmarks&stats=true'],
    ['solveBody', '', { maze: SMALL_MAZE, pairs: [{ goal: [1, 1] }, [[0, 1], [2, 0]]] }],
    ['export', '?shape=circle&mask=ring'],
    ['solve', '?width=0', undefined, 422],
    ['solveBody', '', { maze: SMALL_MAZE, solvers: [{ name: 'astar', weight: 2 }] }],
    ['solveBody', '', '..#\n.#.\n'],
    ['compare', '?seeds=2&solvers=jps&blocks=true&moves=8&shape=square'],
    ['compare', '?seeds=2&solvers=bfs,jps&width=5&height=5'],
    ['book', '?count=2&width=6&height=6&shapes=hex,circle'],
    ['check', '', { maze: recipe, ...search }],
    ['check', '', { maze: SMALL_MAZE, algorithm: 'dfs', log: 'path: 0,0 1,0 2,0 2,1 1,1 0,1' }],
    ['storeMaze', '?stats=true', recipe, 201],
    ...['json&stats=true', 'tiled', 'graph', 'png', 'map', 'svg'].map((format) => ['getMaze', `?format=${format}`]),
    ['export', '?format=posthoc&width=3&height=3'],
    ['exportBody', '?format=txt', SMALL_MAZE],
    ['createRun', '', { maze: { id: maze.id }, playback: { position: 'end' } }, 201],
    ['getRun'],
    ['getStyledTileset'],
    ['getSpec'],
    ['getSteps'],
    ['exportRun'],
    ['changeRun', '', { playback: { speed: 2.5 } }],
    ['openRound', '', { kind: 'walk' }, 201],
    ['closeRound', '', { open: false }],
    ['getRound'],
    ['getRound', '?format=csv'],
    ['storeTalk', '', { slides: [{ maze: recipe, solvers: ['bfs'], question: { kind: 'winner' } }] }],
    ['getTalk'],
    ['watchRun', '', undefined, 426],
    ['watch', '', undefined, 426],
    ['getQrCode', '?text=hello'],
    ...['getTileset', 'getServer', 'getOpenApi', 'getHealth', 'getReadiness', 'getMetrics'].map((id) => [id]),
    ['deleteRun', '', undefined, 204],
  ];
  const operations = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
  );

  for (const [id, query = '', body, status = 200] of requests) {
    const { path, method, responses, requestBody } = operations.find(({ operationId }) => operationId === id);
    const url = server.url + path.replace('{style}', '32.png').replace('{id}', path.includes('mazes') ? maze.id : run.id).replace('{n}', 1) + query;
    const answer = await call(url, method, body, { Authorization: `Bearer ${run.host_token}` });
    assert.equal(answer.status, status, `${id}: ${answer.text.slice(0, 300)}`);
    const { content } = follow(responses[status] ?? responses.default);
    if (!content) continue;
    const described = content[answer.headers.get('content-type').split(';')[0]];
    assert.ok(described, `${id}: ${answer.headers.get('content-type')}`);
    if (described.schema) assertFits(described.schema, answer.json, id + query);
    if (typeof body === 'object') assertFits(requestBody.content['application/json'].schema, body, id);
  }
  assert.deepEqual(
    new Set(requests.map(([id]) => id)),
    new Set(operations.map(({ operationId }) => operationId)),
  );

  // The metrics name every route in the server's table.
  const { text } = await call(`${server.url}/metrics`);
  const served = [...text.matchAll(/_count\{method="(\w+)",route="(\/api.*)"/g)].map(
    ([, method, path]) => `${method} ${path}`,
  );
  const listed = operations
    .filter(({ path }) => path.startsWith('/api'))
    .map(({ method, path }) => `${method} ${path}`);
  assert.deepEqual(served.sort(), listed.sort());
});

test('every parameter that a route calls valid is described', async () => {
  const run = await makeRun(server);
  for (const [path, { get }] of Object.entries(document.paths)) {
    if (!get?.parameters || path.includes('{style}')) continue;
    const { json } = await call(`${server.url}${path.replace('{id}', run.id)}?unheard_of=1`);
    const valid = /valid here: (.*)/.exec(json.detail)[1].split(', ');
    // How to read a file needs a body, and a query spells goals as goal.
    const described = [
      'none',
      'input_format',
      'invert',
      ...['wall', 'floor', 'start', 'goal', 'loot'].map((kind) => `${kind}_chars`),
      'goals',
      ...(path.endsWith('/book') ? ['maze', 'base'] : []), // read only to be refused by name
      ...get.parameters.map((parameter) => follow(parameter).name),
    ];
    assert.deepEqual(
      valid.filter((name) => !described.includes(name)),
      [],
      path,
    );
  }
});
