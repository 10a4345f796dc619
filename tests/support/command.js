// Runs the mazecast command, and other programs built here, for a test.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binary, eventually } from './server.js';

export const scratch = mkdtempSync(join(tmpdir(), 'mazecast-command-'));
const children = new Set();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true });
});

/** Writes a file in the directory where programs run, and gives its name. */
export function file(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return name;
}

/** `ended` gives {code, signal, out, err}; `lines()` is the whole lines so far, parsed as JSON. */
export function launch(program, args, env = {}) {
  const plain = { PATH: process.env.PATH, TERM: 'xterm-256color', LANG: 'C.UTF-8' };
  const child = spawn(program, args, { cwd: scratch, env: { ...plain, ...env } });
  children.add(child);
  let out = '';
  let err = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (out += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (err += chunk));
  child.stdin.on('error', () => {});
  const lines = () =>
    out
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const ended = new Promise((done) => child.on('close', (code, signal) => done({ code, signal })));
  return {
    child,
    lines,
    seen: (wanted) => eventually(() => lines().find(wanted), `${wanted} from ${program}`),
    ended: ended.then((how) => {
      children.delete(child);
      assert.doesNotMatch(err, /Sanitizer|runtime error:/);
      return { ...how, out, err };
    }),
  };
}

export const start = (args, env) => launch(binary('mazecast'), args, env);

/** `args` is a list, or text to split at its spaces. */
export function mazecast(args, { input = '', env } = {}) {
  const running = start(Array.isArray(args) ? args : args.split(' '), env);
  running.child.stdin.end(input);
  return running.ended;
}

/** The output of a command that must succeed. */
export async function output(args, options) {
  const { code, out, err } = await mazecast(args, options);
  assert.equal(code, 0, err);
  return out;
}

/** Runs a shell line, where `mazecast` is ours, on a terminal of that size. */
export function inTerminal(line, { columns = 100, rows = 30, env } = {}) {
  const script = `stty cols ${columns} rows ${rows}; ${line}`;
  const PATH = `${binary('.')}:${process.env.PATH}`;
  return launch('script', ['-qec', script, '/dev/null'], { ...env, PATH }).ended;
}

/** A document without what differs from one run to the next. */
export const timeless = (text) => JSON.parse(text, (key, value) => (key === 'time_us' ? 0 : value));
