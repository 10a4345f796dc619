// Files in: dropped, chosen or pasted.

/** @import { App } from '../app.js' */
/** @import { Recording } from '../../model/log-text.js' */
import { looksLikeLog, looksLikeMaze, recordingIn } from '../../model/log-text.js';
import { call } from '../../net/api.js';
import { autoplay } from '../../net/autoplay.js';
import { byId, messageOf } from '../dom.js';
import { offerLog } from '../sheets/log-form.js';
import { closeDialogs } from '../shell/dialogs.js';
import { asPng } from './pictures.js';
import { mountReading } from './reading.js';

/** Enough of a file to tell a log from a maze. */
const SNIFF_BYTES = 4096;

/** PowerShell saves a program's output as UTF-16. @param {Blob} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** What is pasted lacks the last line's end more often than it is cut short. @param {string} text */
const pastedFile = (text) => new File([text.replace(/\n?$/, '\n')], 'The pasted text');

/** Mice join the race if it is on their maze, and otherwise bring that maze.
 * @param {App} app @param {Recording} recording @param {string} name */
async function race({ session, editor }, { maze, solvers: mice }, name) {
  /** @param {string} reason */
  const excuse = (reason) => `${name} was not loaded. ${reason}`;
  try {
    const { id } = await session.awaiting('changes', call('mazes', { method: 'POST', body: maze }));
    await editor.replace(
      ({ solvers }) =>
        id === session.agreed?.maze.id
          ? { solvers: [...mice, ...solvers] }
          : { maze: { id }, solvers: [...mice, { name: 'flood-fill' }] },
      autoplay(),
      { excuse },
    );
  } catch (error) {
    session.report(excuse(messageOf(error)));
  }
}

/** @param {App} app */
export function mountBring(app) {
  const { open, render } = mountReading(app);

  /** @param {File} file */
  async function bring(file) {
    closeDialogs();
    const bytes = await asPng(file);
    const head = await textOf(bytes.slice(0, SNIFF_BYTES));
    const picture = head.slice(1, 4) === 'PNG';
    const recording = /^\s*\{/.test(head) && recordingIn(await textOf(file));
    if (/^\s*\{/.test(head) && head.includes('"slides"'))
      await app.hall?.openFile(file).catch((error) => app.session.report(error));
    else if (recording) await race(app, recording, file.name);
    else if (!picture && looksLikeLog(head)) offerLog(await textOf(file));
    else await open({ name: file.name, bytes, picture, options: {} });
  }

  /** @param {string} text */
  function openText(text) {
    closeDialogs();
    const bytes = pastedFile(text);
    open({ name: bytes.name, bytes, picture: false, options: {} });
  }

  addEventListener('brought', (event) => {
    const { detail } = /** @type {CustomEvent<File | string>} */ (event);
    if (detail instanceof File) bring(detail);
    else if (looksLikeLog(detail) || looksLikeMaze(detail)) bring(pastedFile(detail));
  });

  const chooser = byId('file', HTMLInputElement);
  byId('open-file').onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.[0]) bring(chooser.files[0]);
    chooser.value = '';
  };

  const pasted = byId('pasted-maze', HTMLTextAreaElement);
  byId('not-a-log').onclick = () =>
    openText(String(new FormData(byId('log-form', HTMLFormElement)).get('log')));
  byId('paste-form').onsubmit = (event) => {
    event.preventDefault();
    openText(pasted.value);
  };
  return render;
}
