// The Share dialog. Opening it is what turns a page of one's own into a run.

/** @import { App } from '../app.js' */
/** @import { Session } from '../../net/session.js' */
import { queryText, specQuery } from '../../model/spec.js';
import { apiUrl, call, ROOT } from '../../net/api.js';
import { withPlayback } from '../../net/session.js';
import { openDialog } from '../shell/dialogs.js';
import { all, byId, element, messageOf, setText, show } from '../dom.js';

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const COPIED_MS = 1500;

/** @param {Session} session @param {URL} root @returns {Record<string, string>} */
function linksOf({ run, spec, scene }, root) {
  const query = spec ? specQuery(spec) : new URLSearchParams();
  const alone = `${root}?${queryText(query)}`;
  const watch = run ? `${root}r/${run.id}` : '';
  const framed = (run ? `${watch}?embed=true` : `${alone}&embed=true`).replaceAll('&', '&amp;');
  withPlayback(query, { position: scene?.state.position, paused: true });
  return {
    watch,
    host: run?.token ? `${watch}#host=${run.token}` : '',
    permanent: `${root}?${queryText(query)}`,
    embed: `<iframe title="Mazecast" width="960" height="480" src="${framed}"></iframe>`,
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
  /** @type {Record<string, string>} */
  let links = {};

  /** @param {URL} root */
  function fill(root) {
    links = linksOf(session, root);
    for (const [name, link] of Object.entries(links)) {
      byId(`${name}-link`, HTMLInputElement).value = link.replace(/(#host=).*/, '$1••••••••');
    }
    for (const row of all('[data-needs]'))
      show(row, Boolean(row.dataset.needs === 'host' ? links.host : links.watch));
    show(byId('loopback-hint'), LOOPBACK.test(root.hostname));
    const code = byId('qr', HTMLImageElement);
    show(code, Boolean(links.watch));
    if (links.watch) code.src = apiUrl(`qr?text=${encodeURIComponent(links.watch)}`).href;
  }

  byId('share').onclick = async () => {
    let root = ROOT;
    fill(root);
    setText(byId('share-problem'), '');
    openDialog('share-dialog');
    try {
      const { public_url: publicUrl } = await call('server');
      if (publicUrl) root = new URL(publicUrl.replace(/\/?$/, '/'));
      await editor.share();
    } catch (error) {
      setText(byId('share-problem'), messageOf(error));
    }
    fill(root);
  };

  for (const button of all('[data-copies]')) {
    const name = button.dataset.copies ?? '';
    button.ariaLabel = `Copy the ${name} link`;
    button.onclick = async () => {
      await copy(links[name], button);
      setText(button, 'Copied');
      setTimeout(() => setText(button, 'Copy'), COPIED_MS);
    };
  }
}
