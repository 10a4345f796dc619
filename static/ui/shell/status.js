// Says on the page what is going on: the connection, who is in control, and what went wrong.

/** @import { App } from '../app.js' */
/** @import { Session } from '../../net/session.js' */
import { number } from '../../model/format.js';
import { noticeOf, presenceOf } from '../../model/standing.js';
import { byId, setAttribute, setText, show } from '../dom.js';

const TOAST_MS = 12000;

/** @param {App} app */
export function mountStatus(app) {
  const { session } = app;
  mountToast(session);
  byId('follow').onclick = () => app.player.follow();
  byId('copy').onclick = () => app.editor.copy();
  byId('go-back').onclick = () => app.player.seek(session.leftAt ?? 0);
  byId('missed-close').onclick = () => {
    session.leftAt = null;
    app.redraw();
  };
  app.editor.mayLeave = askToLeave;
  watchNetwork(session);
  return () => {
    setAttribute(document.body, 'data-role', session.role);
    renderNotice(session);
    renderPresence(session);
    renderMissed(session);
  };
}

/** Puts the toast above any dialog that is open. @param {HTMLElement} toast */
function raise(toast) {
  if (toast.popover) {
    toast.hidePopover();
    toast.showPopover();
  } else {
    // Safari has popovers from 17. Before that, only what is in a dialog can cover it.
    (document.querySelector('dialog[open]') ?? document.body).append(toast);
  }
}

/** @param {Session} session */
function mountToast(session) {
  const toast = byId('toast');
  let timer = 0;
  /** @param {string} text */
  const say = (text) => {
    show(toast, text !== '');
    if (!text) return;
    raise(toast);
    byId('toast-text').textContent = text;
    clearTimeout(timer);
    timer = window.setTimeout(() => say(''), TOAST_MS);
  };
  byId('toast-close').onclick = () => say('');
  session.addEventListener('problem', (event) => say(/** @type {CustomEvent} */ (event).detail));
  addEventListener('error', (event) => say(`The page met a fault: ${event.message}`));
  addEventListener('unhandledrejection', (event) => session.report(event.reason));
}

/** A phone that sleeps or changes network loses its connection without a word. @param {Session} session */
function watchNetwork(session) {
  const wake = () => document.hidden || session.wake();
  document.addEventListener('visibilitychange', wake);
  addEventListener('pageshow', wake);
  addEventListener('online', wake);
  /** @type {{connection?: EventTarget}} */ (navigator).connection?.addEventListener(
    'change',
    wake,
  );
  addEventListener('offline', () => session.drop());
  addEventListener('beforeunload', (event) => {
    if (session.status === 'reconnecting' && session.pending.changes > 0) event.preventDefault();
  });
}

/** @returns {Promise<boolean>} */
function askToLeave() {
  const dialog = byId('leave-dialog', HTMLDialogElement);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'leave'), { once: true });
  });
}

/** @param {Session} session */
function renderNotice(session) {
  const notice = noticeOf(session);
  show(byId('notice'), notice !== null);
  if (!notice) return;
  setAttribute(byId('notice'), 'data-status', notice.kind);
  setText(byId('notice-title'), notice.title);
  setText(byId('notice-text'), notice.text);
  show(byId('notice-link'), notice.kind === 'failed');
}

/** @param {Session} session */
function renderPresence(session) {
  const { control, audience, live, lookingBack } = presenceOf(session);
  show(byId('presence'), session.role !== 'alone' && session.scene !== null);
  setText(byId('control'), control);
  byId('control').classList.toggle('live', live);
  setText(byId('viewers'), audience);
  show(byId('follow'), lookingBack);
  show(byId('copy'), session.role === 'follower');
}

/** @param {Session} session */
function renderMissed({ leftAt, status }) {
  show(byId('missed'), leftAt !== null && status === 'live');
  if (leftAt !== null) setText(byId('go-back'), `Take everyone back to step ${number(leftAt)}`);
}
