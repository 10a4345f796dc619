// The small QR code that lets a latecomer join.

/** @import { App } from '../ui/app.js' */
import { number } from '../model/format.js';
import { apiUrl, call, ROOT } from '../net/api.js';
import { element, onChange, setText, show } from '../ui/dom.js';
import { LOOPBACK } from '../ui/sheets/share.js';

/** @param {App} app @param {boolean} enlargeable by a click, until the next slide */
export function joinCode({ session, news }, enlargeable = false) {
  const image = element('img', { alt: 'QR code of the watch link' });
  const count = element('span');
  const enlarge = element('button', { title: 'Enlarge', onclick: () => root.classList.toggle('large') }, image);
  const root = element('div', { className: 'join-code', hidden: true }, enlargeable ? enlarge : image, count);
  let isLocal = false;
  const draw = onChange(async (/** @type {string} */ id) => {
    const { public_url: address } = await call('server').catch(() => ({}));
    const link = `${String(address || ROOT).replace(/\/$/, '')}/r/${id}`;
    isLocal = LOOPBACK.test(new URL(link).hostname);
    session.changed();
    image.src = apiUrl(`qr?text=${encodeURIComponent(link)}`).href;
  });
  /** @type {(slide: number) => void} */
  const shrink = onChange(() => root.classList.remove('large'));
  return {
    root,
    /** @param {boolean} wanted */
    render(wanted) {
      const { run, role, viewers } = session;
      show(root, wanted && role !== 'alone');
      shrink(news.slide);
      if (wanted && run) draw(run.id);
      const invitation = isLocal ? 'This computer only' : 'Scan to join';
      setText(count, viewers > 1 ? `${number(viewers - 1)} joined` : invitation);
    },
  };
}
