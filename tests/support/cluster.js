// A real PostgreSQL, and a real nginx and Caddy with the shipped configuration, on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, root } from './server.js';

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  return port;
}

const accepts = (port) =>
  new Promise((done) => {
    const socket = connect(port, '127.0.0.1', () => (socket.destroy(), done(true)));
    socket.on('error', () => done(false));
  });

/** Gives `stop` and `errors`. SIGINT ends PostgreSQL and nginx without waiting for clients. */
async function startDaemon(program, args, isReady, options = {}) {
  const child = spawn(program, args, { env: { ...env, ...options }, stdio: ['ignore', 'ignore', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const interrupt = () => child.kill('SIGINT');
  process.on('exit', interrupt);
  const closed = once(child, 'close');
  await eventually(() => {
    if (child.exitCode !== null) throw new Error(`${program} ended with ${child.exitCode}: ${errors}`);
    return isReady();
  }, `${program} to start`);
  return {
    errors: () => errors,
    async stop() {
      process.off('exit', interrupt);
      interrupt();
      await closed;
    },
  };
}

/** With `durable` it waits for the disk as a real one does. */
export async function startPostgres({ durable = false } = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'mazecast-postgres-'));
  const port = await freePort();
  const isReady = () => {
    try {
      return /^ready/m.test(readFileSync(join(directory, 'data/postmaster.pid'), 'utf8'));
    } catch {
      return false;
    }
  };
  const postgres = {
    url: `postgres://mazecast:s3cret-word@127.0.0.1:${port}/postgres`,
    async start() {
      const script = join(root, 'tests/support/postgres.sh');
      const daemon = await startDaemon(script, [directory, port], isReady, { FSYNC: durable ? 'on' : 'off' });
      postgres.stop = daemon.stop;
    },
    /** Its parent first. */
    processes() {
      const parent = parseInt(readFileSync(join(directory, 'data/postmaster.pid'), 'utf8'));
      return [parent, ...readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8').match(/\d+/g).map(Number)];
    },
    /** Suspends it, and gives what resumes it. */
    freeze() {
      process.kill(postgres.processes()[0], 'SIGSTOP');
      const all = postgres.processes();
      for (const each of all) process.kill(each, 'SIGSTOP');
      return () => all.toReversed().forEach((each) => process.kill(each, 'SIGCONT'));
    },
    /** As plain SQL, without the comments and psql commands that differ between versions. */
    dump: () =>
      execFileSync('pg_dump', ['--no-owner', '--inserts', postgres.url], { encoding: 'utf8' })
        .replace(/^(--|\\).*\n/gm, '')
        .replace(/\n{2,}/g, '\n')
        .trimStart(),
    restore: (file) => execFileSync('psql', ['--no-psqlrc', '--set=ON_ERROR_STOP=1', '--file', file, postgres.url]),
    async remove() {
      await postgres.stop();
      rmSync(directory, { recursive: true });
    },
  };
  await postgres.start();
  return postgres;
}

function replaceOnce(text, old, replacement) {
  if (text.split(old).length !== 2) throw new Error(`the configuration should have one "${old}"`);
  return text.replace(old, replacement);
}

function makeCertificate(directory) {
  mkdirSync(directory);
  const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2';
  const names = '-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1';
  const files = '-keyout privkey.pem -out fullchain.pem';
  execFileSync('openssl', `${request} ${names} ${files}`.split(' '), { cwd: directory, stdio: 'pipe' });
  return join(directory, 'fullchain.pem');
}

/** `site` is http or https, from docker/nginx. Only addresses and scratch folders are changed. */
export async function startNginx(site, servers, port = undefined) {
  port ??= await freePort();
  const directory = mkdtempSync(join(tmpdir(), 'mazecast-nginx-'));
  chmodSync(directory, 0o755);
  const shipped = (name) => readFileSync(join(root, 'docker/nginx', `${name}.conf`), 'utf8');
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);

  let main = replaceOnce(shipped('nginx'), '/tmp/nginx.pid', 'nginx.pid');
  main = replaceOnce(main, 'include site.conf;', `${scratch.join(' ')} include site.conf;`);
  main = replaceOnce(main, '/dev/stderr', 'failures.log');
  servers.forEach(({ url }, i) => (main = replaceOnce(main, `server-${i + 1}:8080`, new URL(url).host)));
  writeFileSync(join(directory, 'nginx.conf'), main);
  writeFileSync(join(directory, 'site.conf'), replaceOnce(shipped(site), 'listen 8080', `listen 127.0.0.1:${port}`));
  const certificate = site === 'https' ? makeCertificate(join(directory, 'certificates')) : undefined;

  const args = ['-p', directory, '-c', join(directory, 'nginx.conf')];
  const daemon = await startDaemon('nginx', args, () => accepts(port));
  return {
    url: `${site}://127.0.0.1:${port}`,
    certificate,
    log: () => daemon.errors() + readFileSync(join(directory, 'failures.log'), 'utf8'),
    reload: () => execFileSync('nginx', [...args, '-s', 'reload'], { env, stdio: 'pipe' }),
    async stop() {
      await daemon.stop();
      rmSync(directory, { recursive: true });
    },
  };
}

/** docker/Caddyfile on plain HTTP. Only addresses are changed, and a dead server is given up on at once. */
export async function startCaddy(server) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const directory = mkdtempSync(join(tmpdir(), 'mazecast-caddy-'));
  const file = join(directory, 'Caddyfile');
  let text = readFileSync(join(root, 'docker/Caddyfile'), 'utf8');
  text = replaceOnce(text, '{$DOMAIN} {', `${url} {\n\tbind 127.0.0.1`);
  text = replaceOnce(text, 'mazecast:8080', new URL(server.url).host);
  writeFileSync(file, replaceOnce(text, 'lb_try_duration 10s', ''));

  const folders = { XDG_DATA_HOME: directory, XDG_CONFIG_HOME: directory };
  const daemon = await startDaemon('caddy', ['run', '--config', file], () => accepts(port), folders);
  return {
    url,
    log: daemon.errors,
    async stop() {
      await daemon.stop();
      rmSync(directory, { recursive: true });
    },
  };
}
