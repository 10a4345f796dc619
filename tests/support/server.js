// Starts the real server for a test.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const corpus = process.env.CORPUS ? resolve(root, process.env.CORPUS) : undefined;
export const needsCorpus = { skip: !corpus && 'needs CORPUS: see docs/development.md' };
export const binary = (name) => resolve(root, process.env.MAZECAST_BUILD ?? 'build', name);

const SANITIZER_REPORT = /(Address|Leak|Thread|UndefinedBehavior)Sanitizer|runtime error:/;

// Databases outlive their server, so that a test can start another on the same file.
const children = new Set();
const directories = [];
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  for (const directory of directories) rmSync(directory, { recursive: true, force: true });
});

export function temporaryDatabase() {
  directories.push(mkdtempSync(join(tmpdir(), 'mazecast-')));
  return join(directories.at(-1), 'mazecast.db');
}

/** `body` is an object, a string or a Buffer. The answer's `json` is undefined if it is not JSON. */
export async function call(url, method = 'GET', body = undefined, headers = {}) {
  const raw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
  const response = await fetch(url, { method, headers, body: raw ? body : JSON.stringify(body) });
  const bytes = Buffer.from(await response.arrayBuffer());
  const text = bytes.toString();
  const isJson = /[/+]json/.test(response.headers.get('content-type')) && text !== '';
  const json = isJson ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, bytes, text, json };
}

/** Polls until `condition` gives something truthy, and returns that. */
export async function eventually(condition, what = String(condition), timeout = 60_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline;) {
    const value = await condition();
    if (value) return value;
    await new Promise((done) => setTimeout(done, 20));
  }
  throw new Error(`timed out waiting for ${what}`);
}

/**
 * For a test that must keep ahead of a real timer or job. It runs with a short one, and only if that
 * fails, as it may on a loaded machine, with longer ones: `attempt` is given 1, 4 and 16.
 */
export async function withGrowingSlack(attempt) {
  for (const slack of [1, 4]) {
    try {
      return await attempt(slack);
    } catch {
      // A real fault fails the last attempt too.
    }
  }
  return attempt(16);
}

/** A later `--port` in `args` replaces the free port that is chosen otherwise. */
export async function startServer({ args = [], env = {}, database = temporaryDatabase() } = {}) {
  const child = spawn(binary('mazecast-server'), ['--port', '0', '--database', database, ...args], {
    // ThreadSanitizer would wait a second at each exit, for threads that the server has joined.
    env: { ...process.env, TSAN_OPTIONS: `atexit_sleep_ms=0 ${process.env.TSAN_OPTIONS ?? ''}`, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  children.add(child);
  let output = '';
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const exited = new Promise((done) => child.on('close', done));
  exited.then(() => children.delete(child));

  const url = await new Promise((found, failed) => {
    child.on('error', failed);
    exited.then((code) => failed(new Error(`the server exited with ${code}: ${log}`)));
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const match = /(http:\/\/\S+?)\/?\n/.exec(output);
      if (match) found(match[1]);
    });
  });

  // A server that a failed test leaves behind must not keep the test's process alive.
  const handles = [child, child.stdout, child.stderr];
  handles.forEach((handle) => handle.unref());

  return {
    url,
    pid: child.pid,
    database,
    log: () => log,
    api: (method, path, body, headers) => call(`${url}/api/v1${path}`, method, body, headers),
    /** Gives the exit code, or null if a signal ended it. Throws if a sanitizer found a fault. */
    async stop(signal = 'SIGTERM') {
      handles.forEach((handle) => handle.ref());
      child.kill(signal);
      const code = await exited;
      if (SANITIZER_REPORT.test(log)) throw new Error(log);
      return code;
    },
  };
}
