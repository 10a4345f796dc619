// The Share dialog. Opening it is what turns a page of one's own into a run.

/** @import { App } from '../app.js' */
/** @import { Session } from '../../net/session.js' */
import { linkTo } from '../../model/links.js';
import { isLog } from '../../model/spec.js';
import { apiUrl, call, ROOT } from '../../net/api.js';
import { all, byId, element, messageOf, setAttribute, setText, show } from '../dom.js';

export const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const COPIED_MS = 1500;

/**
 * @param {Session} session @param {URL} root
 * @param {string | null} frozen a run that holds the logs on show, which a query cannot
 * @returns {Record<string, string>}
 */
function linksOf({ run, role, spec, scene }, root, frozen) {
  const watch = role === 'alone' ? '' : linkTo(root, run, spec);
  const holder = frozen ? { id: frozen, alone: true } : null;
  const ready = holder || !spec?.solvers.some(isLog);
  const framed = new URL(watch || linkTo(root, holder, spec));
  framed.searchParams.set('embed', 'true');
  const source = framed.href.replaceAll('&', '&amp;');
  const step = { position: scene?.state.position, paused: true };
  return {
    watch,
    host: run?.token ? `${watch}#host=${run.token}` : '',
    permanent: ready ? linkTo(root, holder, spec, step) : '',
    embed: `<iframe title="Mazecast" width="100%" height="480" style="border:0" src="${source}"></iframe>`,
  };
}

/** The clipboard API is missing on plain http, which a lecture hall's network often is.
 * @param {string} text @param {HTMLElement} near an element that can take the focus */
async function copy(text, near) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const holder = element('textarea', { value: text });
  near.after(holder);
  holder.select();
  document.execCommand('copy');
  holder.remove();
  near.focus();
}

/** @param {App} app */
export function mountShare({ session, editor }) {
  const dialog = byId('share-dialog', HTMLDialogElement);
  let root = ROOT;
  /** @type {{trace?: string, id: string} | null} */
  let frozen = null;
  const links = () =>
    linksOf(session, root, frozen && frozen.trace === session.agreed?.trace ? frozen.id : null);

  function fill() {
    const made = links();
    for (const [name, link] of Object.entries(made)) {
      const field = byId(`${name}-link`, HTMLInputElement);
      const shown = link.replace(/(#host=).*/, '$1••••••••');
      if (field.value !== shown) field.value = shown;
      show(/** @type {Element} */ (field.closest('.link')), link !== '');
    }
    show(byId('loopback-hint'), LOOPBACK.test(root.hostname));
    show(byId('qr'), made.watch !== '');
    if (made.watch)
      setAttribute(byId('qr'), 'src', apiUrl(`qr?text=${encodeURIComponent(made.watch)}`).href);
  }

  dialog.addEventListener('open', async () => {
    setText(byId('share-problem'), '');
    fill();
    try {
      const { public_url: publicUrl } = await call('server', { patience: 10000 });
      if (publicUrl) root = new URL(publicUrl.replace(/\/?$/, '/'));
      const trace = session.agreed?.trace;
      if (session.spec?.solvers.some(isLog) && frozen?.trace !== trace)
        frozen = { trace, id: await editor.freeze() };
      await editor.share();
    } catch (error) {
      setText(byId('share-problem'), messageOf(error));
    }
    fill();
  });

  for (const button of all('[data-copies]')) {
    const name = button.dataset.copies ?? '';
    button.ariaLabel = `Copy the ${name} link`;
    button.onclick = async () => {
      await copy(links()[name], button);
      setText(button, 'Copied');
      setTimeout(() => setText(button, 'Copy'), COPIED_MS);
    };
  }
  return () => void (dialog.open && fill());
}
