// The page's main paths in Firefox and WebKit, with real pointer and key events.
// SCREENSHOTS=FOLDER keeps a picture of each test's end.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, afterEach, before, describe, it } from 'node:test';
import { Network } from '../support/network.js';
import { eventually, startServer } from '../support/server.js';
import { firefox, webkit } from './drivers.js';
import { becomes } from './support.js';

const server = await startServer();
const network = await Network.before(server.url);
after(() => Promise.all([network.stop(), server.stop()]));

const FIELD =
  '/?generator=empty&width=9&height=9&seed=1&start=0,4&goal=8,4&solvers=astar&position=end&paused=true';

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    afterEach(async (t) => {
      if (process.env.SCREENSHOTS)
        writeFileSync(
          `${process.env.SCREENSHOTS}/${name} ${t.name}.png`,
          await browser.screenshot(),
          'base64',
        );
      assert.doesNotMatch(await text('#toast-text'), /met a fault/);
    });

    /** Runs a function on the page's `app`. */
    async function read(inspect, argument) {
      const result = `(${inspect})(globalThis.mazecast, ${JSON.stringify(argument)})`;
      return JSON.parse(
        await browser.evaluate(`(async () => JSON.stringify(await ${result} ?? null))()`),
      );
    }
    const text = (selector) => read((_, of) => document.querySelector(of).textContent, selector);
    const position = () => read(({ session }) => session.scene.state.position);
    const cost = () =>
      read(({ session }) => session.status === 'live' && session.scene.hello.lanes[0].cost);

    async function open(path) {
      await browser.goto(network.url + path);
      await eventually(() =>
        read((app) => app?.session.status === 'live' && app.catalogue && app.canvases.length),
      );
    }

    function drag(...pixels) {
      const [first, ...rest] = pixels.map(([x, y]) => ({
        type: 'pointerMove',
        x: Math.round(x),
        y: Math.round(y),
      }));
      const actions = [
        first,
        { type: 'pointerDown', button: 0 },
        ...rest,
        { type: 'pointerUp', button: 0 },
      ];
      return browser.perform([{ type: 'pointer', id: 'mouse', actions }]);
    }

    async function click(selector) {
      const middle = (_, of) => {
        const button = document.querySelector(of);
        const { x, y, width, height } = button.getBoundingClientRect();
        return width > 0 && !button.disabled && [x + width / 2, y + height / 2];
      };
      await drag(await eventually(() => read(middle, selector), selector));
    }

    function key(value) {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
      return browser.perform([{ type: 'key', id: 'keys', actions }]);
    }

    const screenAt = (place) =>
      read(({ canvases: [canvas], painter }, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        const { left, top, size } = painter.camera.frame(canvas);
        return [
          box.left + (left + x * size) / devicePixelRatio,
          box.top + (top + y * size) / devicePixelRatio,
        ];
      }, place);

    it('plays, pauses, steps and draws a race', async () => {
      await open('/?width=60&height=60&seed=1&loops=0.3');
      await eventually(position);
      await key(' ');
      await eventually(() => read(({ session }) => session.clock.confirmed.paused));
      await click('#to-end');
      const end = await read(({ player }) => player.stepCount);
      await becomes(position, end);
      await key(',');
      await becomes(position, end - 1);
      const colours = ({ canvases: [canvas] }) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      };
      await eventually(async () => (await read(colours)) > 10);
    });

    it('draws a wall, and undoes and redoes it after a reload', async () => {
      await open(FIELD);
      await click('[data-tool=wall]');
      await drag(await screenAt([4, 0.1]), await screenAt([4, 3]), await screenAt([4, 7]));
      await becomes(cost, 14);
      await open(await read(() => `/${location.search}`));
      await click('#undo');
      await becomes(cost, 8);
      await click('#redo');
      await becomes(cost, 14);
    });

    it('opens a dropped picture', async () => {
      await open(FIELD);
      await read(async (_, url) => {
        const picture = await createImageBitmap(await (await fetch(url)).blob());
        const canvas = Object.assign(document.createElement('canvas'), {
          width: picture.width,
          height: picture.height,
        });
        canvas.getContext('2d').drawImage(picture, 0, 0);
        const jpeg = await new Promise((done) => canvas.toBlob(done, 'image/jpeg', 0.95));
        const chosen = new DataTransfer();
        chosen.items.add(new File([jpeg], 'maze.jpg', { type: jpeg.type }));
        dispatchEvent(new DragEvent('drop', { dataTransfer: chosen }));
      }, 'api/v1/export?width=6&height=5&seed=1&format=png&scale=16');
      await becomes(() => read(({ session }) => session.scene.hello.maze.width), 13);
    });

    it('shares a run and moves it', async () => {
      await open(FIELD);
      await click('#share');
      await eventually(() => read(() => document.querySelector('#qr').naturalWidth));
      await click('#share-dialog [data-closes]');
      await becomes(() => text('#control'), 'You are the host');
      await click('#to-start');
      const id = await read(({ session }) => session.run.id);
      await becomes(async () => (await server.api('GET', `/runs/${id}`)).json.playback.position, 0);
    });

    it('follows a host through a cut', async () => {
      const run = (await server.api('POST', '/runs', { playback: { paused: true } })).json;
      await open(run.url);
      network.cut();
      await becomes(() => text('#control'), 'Not connected');
      const host = { authorization: `Bearer ${run.host_token}` };
      await server.api('PATCH', `/runs/${run.id}`, { playback: { position: 500 } }, host);
      network.mend();
      await becomes(position, 500);
      await becomes(() => text('#control'), 'Host in control');
    });
  });
}
