// Debian's Firefox and WebKit, which Playwright cannot drive, behind one small interface:
// goto(url), evaluate(expression), perform(WebDriver input sources), screenshot() and close().
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import WebSocket from 'ws';
import { call, eventually, temporaryDatabase } from '../support/server.js';

const WINDOW = { width: 1440, height: 900 };

/** Starts a program with a home of its own. `stop` ends it and all that it started. */
function start(program, argumentsFor) {
  const home = dirname(temporaryDatabase());
  const child = spawn(program, argumentsFor(home), {
    env: { ...process.env, HOME: home },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const stop = () => process.kill(-child.pid, 'SIGKILL') && exited;
  return { log: () => log, stop };
}

/** Through WebDriver BiDi, which Firefox speaks itself. */
export async function firefox() {
  const browser = start('firefox-esr', (home) => [
    '--headless',
    '--profile',
    home,
    '--remote-debugging-port',
    '0',
  ]);
  const [address] = await eventually(() => /ws:\/\/\S+/.exec(browser.log()), 'Firefox');
  const socket = new WebSocket(`${address}/session`).on('error', () => {});
  await once(socket, 'open');
  const awaited = [];
  socket.on('message', (text) => {
    const answer = JSON.parse(text);
    awaited[answer.id]?.(answer);
  });
  async function command(method, params) {
    socket.send(JSON.stringify({ id: awaited.length, method, params }));
    const answer = await new Promise((resolve) => awaited.push(resolve));
    if (answer.error) throw new Error(`${method}: ${answer.message}`);
    return answer.result;
  }
  await command('session.new', { capabilities: {} });
  const { context } = await command('browsingContext.create', { type: 'tab' });
  await command('browsingContext.setViewport', { context, viewport: WINDOW });
  return {
    goto: (url) => command('browsingContext.navigate', { context, url, wait: 'complete' }),
    async evaluate(expression) {
      const { result, exceptionDetails } = await command('script.evaluate', {
        expression,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    perform: (actions) => command('input.performActions', { context, actions }),
    screenshot: async () => (await command('browsingContext.captureScreenshot', { context })).data,
    close: browser.stop,
  };
}

async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** Through classic WebDriver. */
export async function webkit() {
  const port = await freePort();
  const driver = start('WebKitWebDriver', () => [`--port=${port}`]);
  let root = `http://127.0.0.1:${port}`;
  async function command(method, path, body) {
    const { status, json } = await call(root + path, method, body);
    if (status !== 200) throw new Error(`${path}: ${json?.value.error} ${json?.value.message}`);
    return json.value;
  }
  await eventually(() => command('GET', '/status').catch(() => false), 'WebKitWebDriver');
  root += `/session/${(await command('POST', '/session', { capabilities: {} })).sessionId}`;
  await command('POST', '/window/rect', WINDOW);
  return {
    goto: (url) => command('POST', '/url', { url }),
    evaluate: (expression) =>
      command('POST', '/execute/sync', { script: `return ${expression}`, args: [] }),
    perform: (actions) => command('POST', '/actions', { actions }),
    screenshot: () => command('GET', '/screenshot'),
    close: driver.stop,
  };
}
