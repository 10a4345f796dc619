// The little of the hall that every visit loads. It sends for the rest when that is first needed.

/** @import { App } from '../ui/app.js' */
import { remembered } from '../net/storage.js';
import { byId } from '../ui/dom.js';

const RETRY_MS = 2000;
/** The talk that this tab had open when it was left, and at which address. */
export const interrupted = remembered('interrupted', 'sessionStorage');
export const OPENED_AT = location.href;

/** @param {App} app */
export function summonHall(app) {
  const { session, player, news } = app;
  let askedAt = -Infinity;
  const resumes = Boolean(interrupted.get());
  byId('walk').onclick = () => app.later().then(() => app.hall?.walkIt(), (error) => session.report(error));
  session.addEventListener('change', () => {
    const locked = Boolean(news.round?.open);
    if (player.locked !== locked) {
      player.locked = locked;
      document.body.toggleAttribute('data-asked', locked);
    }
    // A talk will have rounds, and a crowded network should have delivered them by then.
    const needed = session.role === 'host' || news.talk || news.round || resumes;
    if (!needed || app.hall || performance.now() < askedAt + RETRY_MS) return;
    askedAt = performance.now();
    app.later().catch(() => setTimeout(() => session.changed(), RETRY_MS));
  });
}
