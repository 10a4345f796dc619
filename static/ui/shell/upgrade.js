// A page that is open while the server is upgraded reloads itself, once nothing would be lost.

/** @import { App } from '../app.js' */
import { call } from '../../net/api.js';
import { remembered } from '../../net/storage.js';
import { pinAddress } from './address.js';

/** @param {App} app */
export function followUpgrades({ session, painter }) {
  const ours = document.querySelector('meta[name=page]')?.getAttribute('content');
  // While old and new servers share an address, a reload may bring the old page again.
  const tried = remembered('reloaded-for', 'sessionStorage');
  /** @type {string | null} */
  let newer = null;
  let wasDown = false;

  async function compare() {
    const { page } = await call('server').catch(() => ({}));
    newer = page && page !== ours && page !== tried.get() ? page : null;
    reloadIfIdle();
  }

  function reloadIfIdle() {
    const idle = session.status === 'live' && session.leftAt === null && painter.drafts.size === 0;
    if (!newer || !idle || document.querySelector('dialog[open]')) return;
    tried.set(newer);
    newer = null;
    pinAddress(session, true);
    location.reload();
  }

  session.addEventListener('change', () => {
    wasDown ||= session.status === 'reconnecting';
    if (newer) reloadIfIdle();
  });
  session.addEventListener('greeted', () => {
    if (wasDown) compare();
    wasDown = false;
  });
  // The parts of the page that load on demand have other names in another version.
  addEventListener('unhandledrejection', compare);
}
