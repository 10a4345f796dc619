// Pictures of every shape, PDF sheets and books, as other programs read them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { mazecast, output, scratch } from '../support/command.js';
import { startServer } from '../support/server.js';

const tool = (name, ...args) => execFileSync(name, args, { cwd: scratch, maxBuffer: 1e8 });
const bytes = (name) => readFileSync(join(scratch, name));
const pagesOf = (name) => tool('pdftotext', name, '-').toString().split('\f').slice(0, -1);

/** The first page at 4 pixels a millimetre, as a function from millimetres to a grey. */
function onPaper(pdf) {
  const image = tool('pdftoppm', '-gray', '-r', '101.6', '-singlefile', pdf);
  const [header, width] = /^P5\s(\d+)\s\d+\s255\s/.exec(image.toString('latin1', 0, 30));
  return (x, y) => image[header.length + Math.floor(4 * y) * width + Math.floor(4 * x)];
}

for (const recipe of ['--shape hex --mask ring --height 9', '--shape triangle --width 9 --height 6', '--shape circle --height 5', '--mask heart --height 9']) {
  test(`with ${recipe}, SVG and PDF have ink between two neighbours just where there is a wall`, async () => {
    const make = (options) => output(`generate ${recipe} --seed 3 ${options}`);
    const maze = JSON.parse(await make('--format graph'));
    const open = JSON.parse(await make('--format graph --generator empty'));
    const passages = new Set(maze.edges.map(({ source, target }) => `${source} ${target}`));
    const centres = new Map(open.nodes.map((node) => [node.id, node]));
    await make('--wall-thickness 1 -o sheet.svg');
    await make('--wall-thickness 1 -o sheet.pdf');
    const svg = bytes('sheet.svg').toString();
    assert.equal(/id="walls"[^>]* d="[^"]*A/.test(svg), recipe.includes('circle'), 'arcs');
    const [left, top, scale] = /translate\((\S+) (\S+)\) scale\((\S+)\)/.exec(svg).slice(1).map(Number);
    tool('rsvg-convert', '-f', 'pdf', '-o', 'svg.pdf', 'sheet.svg');
    for (const greyAt of [onPaper('svg.pdf'), onPaper('sheet.pdf')]) {
      for (const { source, target } of open.edges) {
        const [a, b] = [centres.get(source), centres.get(target)];
        const along = (share) => greyAt(left + scale * (a.x + share * (b.x - a.x)), top + scale * (a.y + share * (b.y - a.y)));
        const darkest = Math.min(...Array.from({ length: 41 }, (_, i) => along(0.3 + i / 100)));
        assert.equal(darkest < 40, !passages.has(`${source} ${target}`), `${source} to ${target}`);
      }
    }
  });
}

test('a PNG of hexagons has its scale for half a cell, and one too large is refused', async () => {
  await output('generate --shape hex --width 4 --height 3 --seed 1 --scale 10 --solution -o hex.png');
  assert.deepEqual([bytes('hex.png').readUInt32BE(16), bytes('hex.png').readUInt32BE(20)], [110, 78]);
  const { code, err } = await mazecast('generate --shape hex --width 200 --height 200 --scale 256 -o hex.png');
  assert.equal(code, 2);
  assert.match(err, /Lower scale/);
});

test('a book has its title, puzzles whose measured difficulty rises, and answers six to a page', async () => {
  const title = 'Лабиринты <b>(1)\\ 迷路';
  await output(['book', '--count', '8', '--seed', '7', '--shapes', 'square,hex,triangle,circle', '--title', title, '-o', 'book.pdf']);
  const [cover, ...pages] = pagesOf('book.pdf');
  assert.ok(cover.replace(/\s/g, '').includes(title.replace(/\s/g, '')), cover);
  assert.deepEqual(pages.slice(8).map((page) => page.match(/Answer \d+/g).sort().join()),
    ['Answer 1,Answer 2,Answer 3,Answer 4,Answer 5,Answer 6', 'Answer 7,Answer 8']);
  const shapes = new Set();
  let last = 0;
  for (const [i, page] of pages.slice(0, 8).entries()) {
    const [, number, difficulty, shape, width, height, seed] =
      /Puzzle (\d+)\s+Difficulty (\d+)\s+(\w+), width (\d+), height (\d+), seed (\S+)/.exec(page);
    const { stats } = JSON.parse(await output(`generate --shape ${shape} --width ${width} --height ${height} --seed ${seed} --stats`));
    assert.deepEqual([Number(number), stats.difficulty], [i + 1, Number(difficulty)]);
    assert.ok(stats.difficulty > last);
    last = stats.difficulty;
    shapes.add(shape);
  }
  assert.equal(shapes.size, 4);
});

test('the route gives the same book as the command, and another seed another', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const fetched = async (seed) => {
    const answer = await fetch(`${server.url}/api/v1/book?count=2&mask=star&rooms=1&paper=letter&seed=${seed}`);
    assert.equal(answer.headers.get('content-type'), 'application/pdf');
    return Buffer.from(await answer.arrayBuffer());
  };
  await output('book --count 2 --mask star --rooms 1 --paper letter --seed 5 -o same.pdf');
  assert.ok((await fetched(5)).equals(bytes('same.pdf')));
  assert.ok(!(await fetched(6)).equals(bytes('same.pdf')));
});

test('a book that cannot be made is refused with the cause', async () => {
  for (const [options, cause] of [
    ['--count 101', /count.*100/],
    ['--count 50 --width 3 --height 3', /differ in difficulty/],
    ['--width 300 --height 300', /at most 40000 cells/],
    ['--count 100 --width 150 --height 150', /lower count/],
    ['--shapes hex,octagon', /unknown shape "octagon"/],
    ['--shapes square,hex --generator eller', /eller/],
    ['--rooms 900', /room/],
  ]) {
    const { code, err } = await mazecast(`book ${options} -o refused.pdf`);
    assert.equal(code, 2, options);
    assert.match(err, cause);
  }
});
