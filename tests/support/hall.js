// A run with a host and players, for the tests and the benchmark of rounds.
import { assertOk, makeRun } from './http.js';
import { openStream } from './stream.js';

/** A paused run at the start of its race. `host(method, path, body)` is a request under it. */
export async function makeHall(server, body = {}) {
  const run = await makeRun(server, body);
  const start = run.phases.at(-1).from;
  const headers = { Authorization: `Bearer ${run.host_token}` };
  const host = (method, path, content, via = server) => via.api(method, run.path + path, content, headers);
  const seek = async (step) => assertOk(await run.patch({ playback: { position: start + step } }));
  await seek(0);
  return {
    ...run,
    start,
    host,
    seek,
    open: async (question, via) => assertOk(await host('POST', '/rounds', question, via), 201),
    close: async (round, via) => assertOk(await host('PATCH', `/rounds/${round}`, { open: false }, via)),
    read: async (round, via = server) => assertOk(await via.api('GET', `${run.path}/rounds/${round}`)),
    /** A stream whose `play(type, round, members)` gives the `accepted` or `error` that answers it. */
    async join(player, via = server, options = {}) {
      const stream = await openStream(via, `${run.path}/stream`, options);
      const replies = () => stream.messages.filter(({ type }) => type === 'accepted' || type === 'error');
      return Object.assign(stream, {
        say: (type, round, members) => stream.send({ type, round, player, ...members }),
        play(type, round, members) {
          const before = replies().length;
          stream.send({ type, round, player, ...members });
          return stream.until(() => replies()[before]);
        },
      });
    },
  };
}
