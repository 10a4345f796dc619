// Says on the page what is going on: the connection, who is in control, and what went wrong.

/** @import { App } from '../app.js' */
/** @import { Session } from '../../net/session.js' */
import { number } from '../../model/format.js';
import { byId, setAttribute, setText, show } from '../dom.js';

const TOAST_MS = 12000;

/** @param {App} app */
export function mountStatus(app) {
  const { session } = app;
  mountToast(session);
  byId('follow').onclick = () => app.player.follow();
  byId('copy').onclick = () => app.editor.copy();
  return () => {
    setAttribute(document.body, 'data-role', session.role);
    renderNotice(session);
    renderPresence(session);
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

/** @param {Session} session @returns {[title: string, text: string]} */
function noticeOf({ status, failure, run }) {
  if (status === 'reconnecting')
    return ['Reconnecting…', 'The race goes on from here as soon as the server answers.'];
  if (status !== 'failed') return ['Working…', ''];
  const title = run && failure?.status === 404 ? 'Run not found' : 'This cannot be shown';
  return [title, failure?.message ?? ''];
}

/** @param {Session} session */
function renderNotice(session) {
  const [title, text] = noticeOf(session);
  show(byId('notice'), session.status !== 'live');
  setAttribute(byId('notice'), 'data-status', session.status);
  setText(byId('notice-title'), title);
  setText(byId('notice-text'), text);
  show(byId('notice-link'), session.status === 'failed');
}

/** @param {Session} session */
function renderPresence({ role, clock, viewers, scene }) {
  const lookingBack = role === 'follower' && clock.own;
  const following = lookingBack ? 'Looking back alone' : 'Host in control';
  show(byId('presence'), role !== 'alone' && scene !== null);
  setText(byId('control'), role === 'host' ? 'You are the host' : following);
  byId('control').classList.toggle('live', !lookingBack);
  setText(byId('viewers'), viewers > 0 ? `${number(viewers)} watching` : '');
  show(byId('follow'), lookingBack);
  show(byId('copy'), role === 'follower');
}
