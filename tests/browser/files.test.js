// How the page reads what is brought, and what it says before a download.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startServer } from '../support/server.js';
import { eventually, FINISHED, launch, visit } from './support.js';

const [server, browser] = await Promise.all([
  startServer({ args: ['--max-trace-cells', '2500'] }),
  launch(),
]);
after(() => Promise.all([server.stop(), browser.close()]));
const open = (t, path = FINISHED) => visit(t, browser, server.url + path);

test('a pasted grid says how it was read, and can be read in other ways', async (t) => {
  const viewer = await open(t);
  const paste = (text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  };
  const read = await viewer.swap(() => viewer.page.evaluate(paste, '0,0,0,0\n1,1,1,0\n0,0,0,0'));
  assert.equal(read.maze.open_cells, 9);
  await viewer.shows('#reading', /pasted.*1 is a wall/);
  assert.equal((await viewer.swap(() => viewer.press('Swap walls and floor'))).maze.open_cells, 3);
  await viewer.press('Legend…');
  await viewer.page.locator('#legend-form [name=wall_chars]').fill('1');
  await viewer.page.locator('#legend-form [name=floor_chars]').fill('0');
  assert.equal((await viewer.swap(() => viewer.press('Read it so'))).maze.id, read.maze.id);
  await viewer.swap(() => viewer.press('New maze'));
  assert.ok(await viewer.page.locator('#reading').isHidden());
});

test('JPEG and WebP pictures are read as their PNG is', async (t) => {
  const viewer = await open(t);
  for (const [seed, type] of ['image/jpeg', 'image/webp'].entries()) {
    const path = `/export?width=6&height=5&seed=${seed}&format=png&scale=16`;
    const convert = async ([url, to]) => {
      const picture = await createImageBitmap(await (await fetch(url)).blob());
      const canvas = new OffscreenCanvas(picture.width, picture.height);
      canvas.getContext('2d').drawImage(picture, 0, 0);
      return [
        ...new Uint8Array(
          await (await canvas.convertToBlob({ type: to, quality: 0.8 })).arrayBuffer(),
        ),
      ];
    };
    const bytes = await viewer.page.evaluate(convert, [`api/v1${path}`, type]);
    const { maze } = await viewer.swap(() => viewer.drop('picture', bytes));
    const png = (await server.api('POST', '/mazes', (await server.api('GET', path)).bytes)).json;
    for (const fact of ['width', 'height', 'open_cells']) assert.equal(maze[fact], png[fact]);
  }
});

test('a maze too large to watch is shown solved', async (t) => {
  const viewer = await open(t);
  await viewer.drop('big.map', `type octile\nheight 1\nwidth 3000\nmap\n${'.'.repeat(3000)}\n`);
  await viewer.shows('#solved-text', /Cost 2,999/);
  await eventually(() => viewer.page.locator('#solved').evaluate((image) => image.naturalWidth));
});

test('a mouse’s recording brings its maze, and a second joins the race', async (t) => {
  const viewer = await open(t);
  const maze = (
    await server.api('GET', '/export?generator=empty&width=1&height=3&start=0,2&goal=0,0')
  ).json;
  const drop = (title) => {
    const solvers = [{ name: 'mouse', title, commands: 'moveForward\nmoveForward\n' }];
    return viewer.swap(() => viewer.drop('run.json', JSON.stringify({ maze, solvers })));
  };
  await drop('one');
  const { lanes } = await drop('two');
  assert.deepEqual(
    lanes.map(({ solver, cost }) => [solver, cost]),
    [
      ['mouse', 2],
      ['mouse', 2],
      ['flood-fill', 2],
    ],
  );
});

test('downloads say beforehand what they lose, and take the symbols asked for', async (t) => {
  const viewer = await open(t, `${FINISHED}&terrain=0.3`);
  const download = async (name) => {
    const [file] = await Promise.all([viewer.page.waitForEvent('download'), viewer.press(name)]);
    return readFileSync(await file.path(), 'latin1');
  };
  await viewer.press('Files');
  await viewer.shows('#downloads', /JSON\s+Keeps everything/);
  await viewer.shows('#downloads', /Moving AI\s+Walls become squares: 19×19. Drops costs/);
  assert.ok(await viewer.page.getByRole('button', { name: '.maz' }).isDisabled());
  await viewer.page.getByText('Choose the symbols').click();
  await viewer.page.locator('#symbols-form [name=wall_chars]').fill('X');
  assert.match(await download('Text'), /^XXX/);
  assert.equal(JSON.parse(await download('Graph')).nodes.length, 81);
  await viewer.page.getByLabel('Puzzles').fill('4');
  for (const name of ['Answer (PDF)', 'Book (PDF)']) assert.match(await download(name), /^%PDF/);
  await viewer.page.locator('#book-form select').selectOption('All shapes');
  assert.match(await download('Book (PDF)'), /^%PDF/);
});
