// Runs cmocka programs and node:test files, a few at a time, and sums their results.
// Usage: node tests/support/run.js FILE...
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';

const JOBS = Number(process.env.JOBS) || Math.min(availableParallelism(), 8);
// Every test reports when it ends, so a file that is silent for this long is stuck.
const SILENCE_MS = 240_000;

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const cmocka = {
  command: (file) => [file],
  read: (output) => ({
    passed: matches(output, /\[ {7}OK \] (.*)/g).length,
    // cmocka names each of these twice.
    failed: new Set(matches(output, /\[ {2}FAILED {2}\] (\D.*)/g)).size,
    skipped: [...new Set(matches(output, /\[ {2}SKIPPED \] (\D.*)/g))],
  }),
};

const nodeTest = {
  command: (file) => [process.execPath, '--test-reporter=spec', file],
  read(output) {
    const total = (name) => Number(matches(output, new RegExp(`^ℹ ${name} (\\d+)$`, 'gm')).at(-1) ?? 0);
    return {
      passed: total('pass'),
      failed: total('fail') + total('cancelled'),
      skipped: matches(output, /^\s*﹣ (.*)/gm).map((line) => line.replace(/ \([\d.]+ms\)/, '')),
    };
  },
};

/** Each file has a process group, so that no server it started outlives it. */
const running = new Set();

function endGroup(child) {
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // Nothing was left.
  }
}

function execute([program, ...args]) {
  const env = { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, NODE_TEST_CONTEXT: undefined };
  const child = spawn(program, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  running.add(child);
  let output = '';
  const timer = setTimeout(() => {
    output += `\nStopped after ${SILENCE_MS / 1000} s of silence.\n`;
    endGroup(child);
  }, SILENCE_MS);
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      timer.refresh();
    });
  }
  child.on('error', (error) => (output += `${error.message}\n`));
  child.on('exit', () => endGroup(child));
  return new Promise((resolve) => {
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      running.delete(child);
      resolve({ output, status: signal ?? code });
    });
  });
}

async function runFile(file) {
  const kind = file.endsWith('.js') ? nodeTest : cmocka;
  const started = performance.now();
  const { output, status } = await execute(kind.command(file));
  const result = { file, ...kind.read(output) };
  // A crash, a leak report at exit, or a file that ran no test.
  if (!result.failed && (status !== 0 || result.passed + result.skipped.length === 0)) result.failed = 1;

  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  if (result.failed) console.log(`\n${output.trimEnd()}\n${file} ended with ${status}`);
  console.log(`  ${result.failed ? 'FAIL' : 'ok  '}  ${file} (${result.passed} ok, ${seconds} s)`);
  return result;
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => {
    running.forEach(endGroup);
    process.exit(130);
  });
}

const waiting = process.argv.slice(2);
const results = [];
await Promise.all(
  Array.from({ length: JOBS }, async () => {
    while (waiting.length) results.push(await runFile(waiting.shift()));
  }),
);

const sum = (count) => results.reduce((total, result) => total + count(result), 0);
const passed = sum((result) => result.passed);
const failed = sum((result) => result.failed);
const skipped = sum((result) => result.skipped.length);
console.log();
for (const result of results) {
  for (const name of result.skipped) console.log(`  skip  ${result.file}: ${name}`);
  if (result.failed) console.log(`  FAIL  ${result.file}`);
}
if (skipped) console.log(`${skipped} skipped`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !results.length ? 1 : 0;
