// Files out.

/** @import { App } from '../app.js' */
import { laneTitles } from '../../model/lanes.js';
import { mazeQuery, queryText, specQuery } from '../../model/spec.js';
import { send } from '../../net/api.js';
import { pinAddress } from '../shell/address.js';
import { byId, element, messageOf, setText } from '../dom.js';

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
