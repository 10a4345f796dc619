// The address bar: what it opens, and keeping it a link to what is on show.

/** @import { App } from '../app.js' */
/** @import { Catalogue, PlaybackChange } from '../../model/types.js' */
/** @import { Session } from '../../net/session.js' */
import { linkTo, readAddress, unknownNames } from '../../model/links.js';
import { call, ROOT } from '../../net/api.js';
import { autoplay } from '../../net/autoplay.js';
import { headStart } from '../../net/head-start.js';
import { retryDelay } from '../../net/link.js';
import { remembered } from '../../net/storage.js';
import { onChange } from '../dom.js';

/** Browsers limit how often an address may change, and a scrubbed timeline would pass that. */
const STEP_DELAY_MS = 1000;
const STEPS_AT_ONCE = 3;

/** @param {string} runId */
const hostToken = (runId) => remembered(`host:${runId}`);

const here = () => readAddress(new URL(location.href), ROOT, headStart.seed);

/** @param {App} app */
export async function openAddress({ session, editor }) {
  const { runId, alone, embedded, offeredToken, query, playback } = here();
  document.body.toggleAttribute('data-embed', embedded);
  editor.locked = embedded;
  if (!runId) return openQuery(session, query, playback ?? autoplay());
  if (alone) return session.openRun({ id: runId, token: null, alone }, playback ?? {});

  // The screen may be projected, so the token leaves the address before anything else happens.
  history.replaceState(null, '', location.origin + location.pathname + location.search);
  const token = embedded ? null : hostToken(runId).get();
  // Kept apart from a token that works, and through a reload, until the server has judged it.
  const offer = remembered(`offer:${runId}`, 'sessionStorage');
  if (offeredToken) offer.set(offeredToken);
  const offered = embedded ? null : offer.get();
  if (!offered || offered === token) return session.openRun({ id: runId, token });
  const valid = await isToken(runId, offered, () => session.openRun({ id: runId, token }));
  offer.set('');
  if (here().runId !== runId) return;
  if (valid || !session.run) session.openRun({ id: runId, token: valid ? offered : token });
  if (!valid) session.report('That host link is not valid for this run.');
}

/** Sites add their own parameters to the links that they pass on.
 * @param {Session} session @param {URLSearchParams} query @param {PlaybackChange} playback */
async function openQuery(session, query, playback) {
  session.openQuery(query, playback);
  await session.settled();
  if (session.failure?.code !== 'unknown_name') return;
  const unknown = unknownNames(query, /** @type {Catalogue} */ (await call('algorithms')));
  if (unknown.length === 0) return;
  const address = new URL(location.href);
  for (const name of unknown) address.searchParams.delete(name);
  history.replaceState(null, '', address);
  session.openQuery(here().query, playback);
  session.report(`This link’s ${unknown.join(', ')} means nothing here, and was left out.`);
}

/** Asks until the server can say. @param {string} runId @param {string} token @param {() => void} meanwhile */
async function isToken(runId, token, meanwhile) {
  for (let failures = 0; ; failures++) {
    const request = { method: 'PATCH', body: {}, token, patience: 5000 };
    const problem = await call(`runs/${runId}`, request).then(
      () => null,
      (error) => error,
    );
    if (!problem?.passing) return !problem;
    if (failures === 0) meanwhile();
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}

/** Writes what is on show into the address.
 * @param {Session} session @param {boolean} moving whether to write a step that is passing too */
export function pinAddress({ run, spec, scene, clock, role, status, agreed }, moving = false) {
  if (document.body.hasAttribute('data-embed') || status === 'failed') return;
  const position = scene?.hello.trace === agreed?.trace ? scene?.state.position : undefined;
  const atEnd = position === undefined || position === scene?.hello.step_count;
  /** @type {PlaybackChange} */
  const playback = clock.paused ? { position: atEnd ? 'end' : position, paused: true } : {};
  if (moving) Object.assign(playback, { position, speed: clock.speed });
  const address = linkTo(ROOT, run, spec, role === 'alone' ? playback : {});
  // After leaving a run, Back returns to it.
  const leavesRun = ![undefined, run?.id].includes(here().runId) && !here().alone;
  if (address !== location.href)
    history[leavesRun ? 'pushState' : 'replaceState'](null, '', address);
}

/** @param {App} app */
export function followAddress(app) {
  const { session } = app;
  // The address is about to change, and the page's relative links must not follow it.
  document.querySelector('base')?.setAttribute('href', ROOT.href);
  addEventListener('popstate', () => openAddress(app));

  /** @type {string | undefined} */
  let firstTrace;
  let recentSteps = 0;
  const pin = () => session.status === 'live' && !here().bare && pinAddress(session);
  /** @type {(run: Session['run'], trace?: string) => void} */
  const showSubject = onChange((run, trace) => {
    if (run?.token) hostToken(run.id).set(run.token);
    // A bare `/` stays until something changes, so that reloading it gives a new maze.
    firstTrace ??= trace;
    if (session.role !== 'alone' || trace !== firstTrace || here().runId) pinAddress(session);
    if (trace !== firstTrace) firstTrace = '';
  });
  /** @type {(position: number | false | undefined) => void} */
  const showStep = onChange(() => {
    if (recentSteps++ === 0) {
      setTimeout(() => {
        recentSteps = 0;
        pin();
      }, STEP_DELAY_MS);
    }
    if (recentSteps <= STEPS_AT_ONCE) pin();
  });
  // Not left to the next frame: a hidden tab has none, and a reload must find the token.
  session.addEventListener('change', () => {
    const { run, agreed, clock, scene, role, opened, status } = session;
    if (role !== 'alone' || (opened && status === 'live')) showSubject(run, agreed?.trace);
    if (role === 'alone') showStep(clock.paused && scene?.state.position);
  });
}
