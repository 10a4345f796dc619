// Files in, by dropping or choosing, and files out.

/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
import { point } from '../../model/format.js';
import { laneTitles } from '../../model/lanes.js';
import { looksLikeLog } from '../../model/log-text.js';
import { mazeQuery, queryText, specQuery } from '../../model/spec.js';
import { call, send } from '../../net/api.js';
import { autoplay } from '../../net/editor.js';
import { pinAddress } from '../shell/address.js';
import { closeDialogs } from '../shell/dialogs.js';
import { byId, element, messageOf, setText, show } from '../dom.js';
import { offerLog } from './log-form.js';

/** @type {Record<string, {title: string, extension: string}>} */
const FORMATS = {
  json: { title: 'JSON', extension: 'json' },
  txt: { title: 'Text', extension: 'txt' },
  map: { title: 'Moving AI', extension: 'map' },
  micromouse: { title: 'Micromouse', extension: 'txt' },
  png: { title: 'PNG', extension: 'png' },
  tiled: { title: 'Tiled map', extension: 'tmj' },
};
const TILESET = 'mazecast-tiles.png';
/** Enough of a file to tell a log from a maze. */
const SNIFF_BYTES = 4096;

/** PowerShell saves a program's output as UTF-16. @param {Blob} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {App} app @param {File} file */
async function bring({ session, editor }, file) {
  closeDialogs();
  if (looksLikeLog(await textOf(file.slice(0, SNIFF_BYTES)))) return offerLog(await textOf(file));
  /** @param {string} reason */
  const excuse = (reason) => `${file.name} was not loaded. ${reason}`;
  try {
    const stored = await session.awaiting('changes', call('mazes', { method: 'POST', body: file }));
    const shown = await editor.replace({ maze: { id: stored.id } }, autoplay(), { excuse });
    if (shown && stored.assumed?.length) session.report(assumptions(file.name, stored));
  } catch (error) {
    session.report(excuse(messageOf(error)));
  }
}

/** @param {string} name @param {{assumed: string[], start: Point, goals: Point[]}} maze */
function assumptions(name, { assumed, start, goals }) {
  const ends = assumed.map((end) =>
    end === 'start' ? `the start at ${point(start)}` : `the goal at ${goals.map(point).join(', ')}`,
  );
  return `For lack of marks in ${name}, this assumes ${ends.join(' and ')}.`;
}

/** @param {App} app */
function mountDrop(app) {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    show(byId('drop-hint'), true);
  });
  addEventListener('dragleave', (event) => event.relatedTarget || show(byId('drop-hint'), false));
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    show(byId('drop-hint'), false);
    if (!file) return;
    event.preventDefault();
    bring(app, file);
  });
  const chooser = byId('file', HTMLInputElement);
  byId('open-file').onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.[0]) bring(app, chooser.files[0]);
    chooser.value = '';
  };
}

/** Fetches first, so that a refusal is said on the page and not saved as a file.
 * @param {string} path @param {string} name */
async function download(path, name) {
  setText(byId('files-problem'), '');
  try {
    const href = URL.createObjectURL(await (await send(path)).blob());
    element('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch (error) {
    setText(byId('files-problem'), messageOf(error));
  }
}

/** @param {string} title @param {() => void} onclick */
const button = (title, onclick) => element('button', { className: 'outlined', onclick }, title);

/** @param {App} app */
export function mountFiles(app) {
  const { session } = app;
  mountDrop(app);

  /** @param {Record<string, string>} options @param {string} name */
  function exportAs(options, name) {
    const { run, spec } = session;
    if (!spec) return;
    pinAddress(session);
    const subject = 'lane' in options ? specQuery(spec) : mazeQuery(spec.maze);
    const query = new URLSearchParams([...(run ? [] : subject), ...Object.entries(options)]);
    download(`${run ? `runs/${run.id}/` : ''}export?${queryText(query)}`, name);
  }

  byId('downloads').append(
    ...Object.entries(FORMATS).map(([format, { title, extension }]) =>
      button(title, () => exportAs({ format }, `maze.${extension}`)),
    ),
    button('Tiled tileset', () => download(TILESET, TILESET)),
  );
  const print = byId('print-form', HTMLFormElement);
  print.onsubmit = (event) => {
    event.preventDefault();
    const solution = event.submitter?.getAttribute('value') === 'answer';
    const paper = String(new FormData(print).get('paper'));
    exportAs(
      { format: 'svg', paper, solution: String(solution) },
      solution ? 'maze-answer.svg' : 'maze.svg',
    );
  };
  byId('files-dialog').addEventListener('open', () => {
    const hello = session.scene?.hello;
    const buttons = (hello ? laneTitles(hello) : []).map((title, lane) =>
      button(title, () =>
        exportAs(
          { format: 'posthoc', lane: String(lane) },
          `${hello?.lanes[lane].solver}.trace.json`,
        ),
      ),
    );
    byId('lane-downloads').replaceChildren(...buttons);
    setText(byId('files-problem'), '');
  });
}
