// The command without a server: its manners, and that its answers are those of REST.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import {
  file,
  inTerminal,
  launch,
  mazecast,
  output,
  scratch,
  timeless,
} from '../support/command.js';
import { binary, corpus, needsCorpus, root, startServer } from '../support/server.js';

const server = await startServer();
after(() => server.stop());

const MAZE = '#######\n#S  # #\n# # # #\n# #  G#\n#######\n';
file('maze.txt', MAZE);
const options = (query) =>
  [...new URLSearchParams(query)].flatMap(([name, value]) => [
    `--${name.replaceAll('_', '-')}`,
    value,
  ]);

test('solve, compare and algorithms print the JSON of REST', async () => {
  for (const [route, query] of [
    ['solve', 'seed=7&generator=wilson&rooms=2&room_min=2&loot=3&terrain=0.3&stats=true'],
    ['solve', 'seed=a b&moves=8&goal=3,3&goal=9,1&solvers=dfs,astar:weight=2&heuristic=zero'],
    ['compare', 'generators=prim,eller&solvers=bfs,greedy&seeds=3&width=9&loops=0.5'],
    ['algorithms', ''],
  ]) {
    const rest = await server.api('GET', `/${route}?${query}`);
    assert.equal(rest.status, 200, rest.text);
    assert.deepEqual(
      timeless(await output([route, '--json', ...options(query)])),
      timeless(rest.text),
    );
  }
});

test('a file and standard input are solved as a body is', async () => {
  const rest = timeless((await server.api('POST', '/solve?solvers=bfs,astar', MAZE)).text);
  assert.equal(rest.results[0].cost, 6);
  assert.deepEqual(timeless(await output('solve maze.txt --solvers=bfs,astar --json')), rest);
  const piped = await output('solve --json - --solver bfs --solver astar', { input: MAZE });
  assert.deepEqual(timeless(piped), rest);
});

test('generate and convert write the files of /export', async () => {
  for (const format of ['json', 'txt', 'map', 'micromouse', 'png', 'tiled', 'svg', 'posthoc']) {
    const query = `format=${format}&seed=3&width=6&height=5`;
    await output(['generate', ...options(query), '-o', 'made']);
    await output(['convert', 'maze.txt', 'converted', '--format', format]);
    for (const [name, rest] of [
      ['made', await server.api('GET', `/export?${query}`)],
      ['converted', await server.api('POST', `/export?format=${format}`, MAZE)],
    ]) {
      const written = readFileSync(join(scratch, name), 'latin1');
      assert.equal(written.trimEnd(), rest.bytes.toString('latin1').trimEnd(), `${name} ${format}`);
    }
  }
});

test("the output's name tells the format, and a Tiled map gets its tileset once", async () => {
  await output('convert maze.txt maze.SVG');
  assert.match(readFileSync(join(scratch, 'maze.SVG'), 'utf8'), /<svg/);
  file('mazecast-tiles.png', 'my own art');
  await output('generate --seed 1 -o level.tmj');
  assert.equal(readFileSync(join(scratch, 'mazecast-tiles.png'), 'utf8'), 'my own art');
});

test('a drawn seed is told, and makes the same maze again', async () => {
  const { out, err } = await mazecast('generate');
  assert.equal(await output(['generate', '--seed', /^seed (\S+)\n$/.exec(err)[1]]), out);
});

test('the table names each solver, with the options that set it apart', async () => {
  const table = await output('solve maze.txt --solvers bfs,astar,astar:weight=2');
  assert.match(table, /^7x5, 4 moves, start 1,1, goal 5,3\n/);
  assert.match(table, /^bfs +found +6 +6 /m);
  assert.match(table, /^astar:weight=1 +found +6 .* yes$/m);
  assert.match(table, /^astar:weight=2 +found +6 .* no$/m);
  assert.match(
    await output('compare --generators prim --seeds 2'),
    /^prim +bfs +2 +[\d.]+ +[\d.]+ +1\.00 /m,
  );
  assert.match(await output('algorithms'), /^kruskal .* yes$/m);
  assert.match(await output('algorithms astar'), /^heuristic=manhattan\|/m);
});

test('bad input exits 2 with one line on standard error, and writes nothing', async () => {
  file('empty.txt', '');
  for (const [args, message] of [
    ['slove', /unknown command "slove"; valid: generate, solve/],
    ['solve --colour red', /unknown option "colour"; valid here: .*room-min/],
    ['solve --width', /--width needs a value/],
    ['solve -w 3', /unknown option -w/],
    ['solve --width 0', /width must be/],
    ['solve --solvers quick', /quick.*astar/],
    ['solve missing.txt', /cannot read missing.txt: No such file/],
    ['solve .', /cannot read \.: Is a directory/],
    ['solve empty.txt', /empty.txt is empty/],
    ['solve maze.txt maze.txt', /unexpected "maze.txt"/],
    ['solve maze.txt --start 0,0', /start/],
    [`solve --maze ${'a'.repeat(32)}`, /stored on a server/],
    ['solve --max-cells 399', /399/],
    ['solve \x1b[2J', /cannot read \?\[2J/],
    ['convert', /convert needs FILE/],
    ['convert maze.txt kept.gif', /does not tell the format/],
    ['generate --rooms 9999 -o kept.txt', /room/],
    ['generate --json --format svg', /not both/],
    ['algorithms magic', /unknown algorithm "magic"/],
    ['watch nowhere', /must start with http/],
  ]) {
    const { code, out, err } = await mazecast(args);
    assert.deepEqual([code, out], [2, ''], args);
    assert.match(err, /^mazecast: .*\n$/);
    assert.match(err, message);
  }
  assert.ok(!existsSync(join(scratch, 'kept.txt')));
});

test('output that cannot be written exits 3, but a closed pipe is quiet', async () => {
  const shell = (line) => launch('sh', ['-c', line, binary('mazecast')]).ended;
  for (const line of ['"$0" algorithms > /dev/full', '"$0" generate --seed 1 -o no/such.txt']) {
    const { code, err } = await shell(line);
    assert.equal(code, 3);
    assert.match(err, /^mazecast: cannot write .*\n$/);
  }
  const { out, err } = await shell(
    'trap "" PIPE; "$0" generate --seed 1 --width 600 --height 600 | head -c 1',
  );
  assert.deepEqual([out, err], ['{', '']);
});

test('a terminal gets colour unless NO_COLOR is set, a drawing, and never a PNG', async () => {
  assert.ok((await inTerminal('mazecast solve maze.txt')).out.includes('\x1b[1m'));
  const plain = await inTerminal('mazecast solve maze.txt', { env: { NO_COLOR: '1' } });
  assert.ok(plain.out.includes('astar') && !plain.out.includes('\x1b'));
  assert.match(
    (await inTerminal('mazecast generate --seed 1 --width 2 --height 2')).out,
    /^#####\r$/m,
  );
  assert.equal((await inTerminal('mazecast generate --format png')).code, 2);
});

test('every option in the help is in the man page and the manual', async () => {
  assert.match(await output('--version'), /^mazecast \d+\.\d+\.\d+\n$/);
  const page = await launch('groff', [
    '-ww',
    '-man',
    '-Tascii',
    '-P-cbou',
    join(root, 'client/mazecast.1'),
  ]).ended;
  assert.equal(page.err, '');
  const manual = ['command', 'check', 'grade', 'mouse', 'print']
    .map((name) => readFileSync(join(root, `docs/${name}.md`), 'utf8'))
    .join();
  const names = [...(await output('--help')).matchAll(/^ {2}(\w+) {2,}[A-Z]/gm)].map(
    (match) => match[1],
  );
  assert.equal(names.length, 12);
  for (const name of names) {
    const help = await output([name, '--help']);
    assert.match(help, /Examples:\n.*mazecast/);
    for (const option of help.match(/--[a-z-]+/g)) {
      assert.ok(page.out.includes(option), `the man page lacks ${option}`);
      assert.ok(manual.includes(option), `the manual lacks ${option}`);
    }
  }
});

file('field.map', 'type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n');
const scenario = (...rows) =>
  `version 1\n${rows.map((row) => `0 field.map 4 3 ${row}\n`.replaceAll(' ', '\t')).join('')}`;

test('scen reports each row, goes on past one in a wall, and exits 1 on a mismatch', async () => {
  const good = await mazecast([
    'scen',
    'field.map',
    file('good.scen', scenario('0 0 3 2 5', '1 1 0 0 1', '2 2 2 2 0')),
  ]);
  assert.equal(good.code, 0);
  const [heading, ...rows] = good.out
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const column = (name) => rows.map((row) => row[heading.indexOf(name)]);
  assert.deepEqual(column('status'), ['match', 'skipped', 'match']);
  assert.deepEqual(column('found'), ['5', '', '0']);
  assert.match(good.err, /line 3 is skipped: start/);

  const bad = await mazecast([
    'scen',
    'field.map',
    file('bad.scen', scenario('0 0 3 2 4.41')),
    '--solver',
    'jps',
    '--json',
  ]);
  assert.equal(bad.code, 1);
  const { expected, found, status } = JSON.parse(bad.out);
  assert.deepEqual([expected, found, status], [4.41, 5, 'mismatch']);
  assert.equal(
    (await mazecast(['scen', 'field.map', file('wall.scen', scenario('1 1 0 0 1'))])).code,
    1,
  );
  assert.equal((await mazecast('scen maze.txt good.scen')).code, 2);
});

test('scen matches every row of arena', needsCorpus, async () => {
  const map = join(corpus, 'movingai/arena.map');
  const rows = (await output(['scen', map, `${map}.scen`])).trim().split('\n').slice(1);
  assert.equal(
    rows.filter((row) => row.endsWith(',match')).length,
    readFileSync(`${map}.scen`, 'utf8').match(/arena/g).length,
  );
});

const RIGHT = '1,1\n2,1\n1,2\n3,1\n1,3\n3,2\n3,3\n4,3\n5,3\n';
const WRONG = '1,1\n2,1\n3,1\n1,2\n';

test('check gives the verdict of REST, and its exit code tells', async () => {
  assert.match(await output('check maze.txt - --algorithm bfs', { input: RIGHT }), /^ok/);
  const wrong = await mazecast('check maze.txt - --algorithm bfs --json', { input: WRONG });
  const maze = JSON.parse(await output('convert maze.txt'));
  const rest = await server.api('POST', '/check', { maze, algorithm: 'bfs', log: WRONG });
  assert.deepEqual([wrong.code, JSON.parse(wrong.out)], [1, rest.json]);
  assert.equal(rest.json.step, 2);
  const recipe = 'check - --generator empty --width 2 --height 1 --seed 1 --algorithm dfs';
  assert.match(await output(recipe, { input: '0,0\n1,0\n' }), /^ok/);
});

test('many logs get a CSV row each, with no formulas, even if one is unreadable', async () => {
  const logs = [
    file('ada.log', Buffer.from(`\ufeff${RIGHT}`, 'utf16le')),
    file('=SUM(1,"2").log', WRONG),
  ];
  const graded = await mazecast(['check', 'maze.txt', ...logs, '--algorithm', 'bfs']);
  assert.equal(graded.code, 1);
  assert.match(
    graded.out,
    /^log,ok,step,problem,detail,expanded,cost,best_cost,notes\nada.log,true,,,.*\n"'=SUM\(1,""2""\).log",false,2,\w+,".+",\d*,,6,\n$/,
  );
  const partial = await mazecast('check maze.txt absent.log ada.log --algorithm bfs');
  assert.equal(partial.code, 2);
  assert.match(partial.out, /\nabsent.log,false,,unreadable,.*\nada.log,true/);
  const misspelt = await mazecast('check maze.txt ada.log ada.log --algorithm bsf');
  assert.deepEqual([misspelt.code, misspelt.out], [2, '']);
});

test('slow work shows a progress bar on a terminal, and erases it', async () => {
  file('first.log', RIGHT);
  // The writer's pause begins only once the command has opened the pipe.
  const slowly = 'mkfifo slow.log; (sleep 0.4; cat first.log) > slow.log &';
  const check = 'mazecast check maze.txt slow.log first.log --algorithm bfs > marks.csv';
  const { code, out } = await inTerminal(`${slowly} ${check}`);
  assert.equal(code, 0);
  assert.ok(out.endsWith('\r\x1b[K'));
  assert.match(out, /\[#{15} {15}\] 1\/2 logs/);
});

test('an unknown option is not answered with those that only a server takes', async () => {
  const { err } = await mazecast(['solve', '--widht', '3']);
  assert.match(err, /valid here: .*width/);
  assert.doesNotMatch(err, /\b(maze|base),/);
});
