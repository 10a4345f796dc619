// Opens the real page, served by the real server, in the system's Chromium.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { chromium } from 'playwright-core';
import { eventually as poll } from '../support/server.js';

/** Generous for a loaded machine. Lower it to see a failure sooner. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  isMobile: true,
  hasTouch: true,
  deviceScaleFactor: 2,
};
/** A small maze whose race is over. */
export const FINISHED = '/?width=9&height=9&seed=1&loops=0.5&position=end&paused=true';

function findChromium() {
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH.split(delimiter).map((directory) => join(directory, name)),
  );
  return process.env.CHROMIUM ?? candidates.find(existsSync);
}

export const launch = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });

export const eventually = (condition, what) => poll(condition, what, PATIENCE_MS);

/** Polls until `read` gives the expected value, and otherwise fails with the difference. */
export async function becomes(read, expected) {
  let actual;
  await eventually(async () => isDeepStrictEqual((actual = await read()), expected)).catch(
    (error) => {
      assert.deepEqual(actual, expected);
      throw error;
    },
  );
}

/** The page is written for Safari 15.4. These came with 16. */
function forgetWhatOldSafariLacks() {
  for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with']) delete Array.prototype[name];
  delete CanvasRenderingContext2D.prototype.roundRect;
  delete HTMLFormElement.prototype.requestSubmit;
  delete AbortSignal.timeout;
}

/** One person's browser, with storage of its own. */
export class Viewer {
  /** Uncaught errors, breaches of the security policy, and requests to other origins. */
  faults = [];

  static async open(browser, url, options = DESKTOP) {
    const viewer = new Viewer();
    viewer.context = await browser.newContext(options);
    viewer.context.setDefaultTimeout(PATIENCE_MS);
    const page = (viewer.page = await viewer.context.newPage());
    page.on('pageerror', (error) => viewer.faults.push(error.stack));
    page.on(
      'console',
      (line) => /Content.Security.Policy/i.test(line.text()) && viewer.faults.push(line.text()),
    );
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) viewer.faults.push(request.url());
    });
    await page.addInitScript(forgetWhatOldSafariLacks);
    await options.prepare?.(page);
    await viewer.goto(url);
    return viewer;
  }

  async goto(url) {
    await (url ? this.page.goto(url) : this.page.reload());
    this.app = await this.page.waitForFunction(() => globalThis.mazecast);
    await eventually(() => this.read(({ session }) => ['live', 'failed'].includes(session.status)));
    await this.nextFrame();
  }

  async close() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }

  /** Runs a function on the page's `app`. */
  read(inspect, argument) {
    return this.app.evaluate(inspect, argument);
  }

  nextFrame() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  hello = () => this.read(({ session }) => session.scene.hello);
  position = () => this.read(({ session }) => session.scene.state.position);
  text = (selector) => this.page.locator(selector).innerText();
  texts = (selector) => this.page.locator(selector).allInnerTexts();
  press = (name) => this.page.getByRole('button', { name, exact: true }).click();
  key = (key) => this.page.keyboard.press(key);
  shows = (selector, pattern) =>
    eventually(async () => pattern.test(await this.text(selector)), `${pattern} in ${selector}`);

  /** Does something that swaps the trace, and gives the new `hello` once it is on show. */
  async swap(act) {
    const before = (await this.hello()).trace;
    await act();
    await eventually(() =>
      this.read(
        ({ session }, old) => session.status === 'live' && session.scene.hello.trace !== old,
        before,
      ),
    );
    await this.nextFrame();
    return this.hello();
  }

  async seek(position) {
    await this.page.locator('#position').fill(String(position));
    await becomes(this.position, position);
    await this.nextFrame();
  }

  async finish() {
    await this.press('Go to the end');
    await becomes(this.position, (await this.hello()).step_count);
    await this.nextFrame();
  }

  /** Makes a run and gives its watch link. */
  async share() {
    await this.press('Share');
    const link = await eventually(() => this.page.locator('#watch-link').inputValue());
    await this.key('Escape');
    await eventually(() => this.read(({ session }) => session.status === 'live'));
    await this.nextFrame();
    return link;
  }

  /** Where a place in the maze is on the screen. The middle of cell 0,0 is [0.5, 0.5]. */
  screenAt(place, lane = 0) {
    return this.read(
      ({ canvases, painter }, [[x, y], index]) => {
        const box = canvases[index].getBoundingClientRect();
        const { left, top, size } = painter.camera.frame(canvases[index]);
        return [
          box.left + (left + x * size) / devicePixelRatio,
          box.top + (top + y * size) / devicePixelRatio,
        ];
      },
      [place, lane],
    );
  }

  async drag(from, ...through) {
    await this.page.mouse.move(...(await this.screenAt(from)));
    await this.page.mouse.down();
    for (const place of through)
      await this.page.mouse.move(...(await this.screenAt(place)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The red, green and blue at a place in the maze. */
  colourAt(place, lane = 0) {
    return this.read(
      ({ canvases, painter }, [[x, y], index]) => {
        const { left, top, size } = painter.camera.frame(canvases[index]);
        const copy = new OffscreenCanvas(1, 1).getContext('2d');
        copy.drawImage(canvases[index], -Math.floor(left + x * size), -Math.floor(top + y * size));
        return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      },
      [place, lane],
    );
  }

  /** A hash of each pane's pixels. */
  async pictures() {
    await this.nextFrame();
    const images = await this.read(({ canvases }) => canvases.map((canvas) => canvas.toDataURL()));
    return images.map((image) => createHash('sha1').update(image).digest('hex'));
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, content]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], fileName));
        return transfer;
      },
      [name, [...Buffer.from(bytes)]],
    );
    await this.page.dispatchEvent('main', 'drop', { dataTransfer });
  }
}

/** Opens a viewer that the test closes at its end, failing if the page had faults. */
export async function visit(t, browser, url, options) {
  const viewer = await Viewer.open(browser, url, options);
  t.after(() => viewer.close());
  return viewer;
}
