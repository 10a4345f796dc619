// The address bar: what it opens, and keeping it a link to what is on show.

/** @import { App } from '../app.js' */
/** @import { Spec } from '../../model/types.js' */
/** @import { Session } from '../../net/session.js' */
import { queryText, randomSeed, specQuery } from '../../model/spec.js';
import { call, Problem, ROOT } from '../../net/api.js';
import { autoplay } from '../../net/editor.js';
import { withPlayback } from '../../net/session.js';
import { remembered } from '../../net/storage.js';
import { onChange } from '../dom.js';

const DEFAULT_SOLVERS = 'dfs,bfs,astar';
/** A few loops give the solvers different paths to find. */
const DEFAULT_MAZE = { generator: 'backtracker', width: '21', height: '21', loops: '0.3' };

/** @param {string} runId */
const hostToken = (runId) => remembered(`host:${runId}`);

const runInAddress = () => /^r\/([^/]+)$/.exec(location.pathname.slice(ROOT.pathname.length))?.[1];

/** @param {App} app */
export async function openAddress({ session }) {
  const query = new URLSearchParams(location.search);
  const runId = runInAddress();
  const embedded = query.get('embed') === 'true';
  query.delete('embed');
  document.body.toggleAttribute('data-embed', embedded);
  if (!runId) return session.openQuery(startingQuery(query));

  const offered = new URLSearchParams(location.hash.slice(1)).get('host');
  // The screen may be projected, so the token leaves the address before anything else happens.
  history.replaceState(null, '', location.origin + location.pathname + location.search);
  if (offered && (await mayBeToken(runId, offered))) hostToken(runId).set(offered);
  else if (offered) session.report('That host link is not valid for this run.');
  session.openRun(runId, embedded ? null : hostToken(runId).get());
}

/** @param {URLSearchParams} asked */
function startingQuery(asked) {
  const namesMaze = [...asked.keys()].some((name) => name !== 'solvers');
  const query = new URLSearchParams(namesMaze ? asked : { ...DEFAULT_MAZE, seed: randomSeed() });
  query.set('solvers', asked.get('solvers') ?? DEFAULT_SOLVERS);
  return query.has('position') || query.has('paused') ? query : withPlayback(query, autoplay());
}

/** False only if the server refuses it. @param {string} runId @param {string} token */
async function mayBeToken(runId, token) {
  const answer = await call(`runs/${runId}`, { method: 'PATCH', body: {}, token }).catch(
    (error) => error,
  );
  return !(answer instanceof Error) || (answer instanceof Problem && answer.passing);
}

/** @param {App} app */
export function followAddress(app) {
  const { session } = app;
  // The address is about to change, and the page's relative links must not follow it.
  document.querySelector('base')?.setAttribute('href', ROOT.href);
  addEventListener('popstate', () => openAddress(app));

  /** @type {Spec | null} */
  let firstSpec = null;
  const showRun = onChange((/** @type {Session['run']} */ run) => {
    if (run?.token) hostToken(run.id).set(run.token);
    if (run) setAddress(`r/${run.id}`, run.id);
  });
  const showSpec = onChange((/** @type {Spec} */ spec) =>
    setAddress(`?${queryText(specQuery(spec))}`),
  );
  // Not left to the next frame: a hidden tab has none, and a reload must find the token.
  session.addEventListener('change', () => {
    const { run, spec, status } = session;
    showRun(run);
    if (!spec || status !== 'live') return;
    // The address that was opened stays until something changes, so reloading `/` gives a new maze.
    firstSpec ??= spec;
    if (!run && spec !== firstSpec) showSpec(spec);
  });
}

/** After leaving a run, Back returns to it. @param {string} path @param {string} [runId] */
function setAddress(path, runId) {
  if (document.body.hasAttribute('data-embed')) return;
  const leavesRun = ![undefined, runId].includes(runInAddress());
  history[leavesRun ? 'pushState' : 'replaceState'](null, '', new URL(path, ROOT));
}
