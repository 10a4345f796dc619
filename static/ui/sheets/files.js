// Files out: the maze in each format, sheets and books to print, and traces.

/** @import { App } from '../app.js' */
/** @import { Format } from '../../model/losses.js' */
import { laneTitles } from '../../model/lanes.js';
import { featuresOf, warningOf } from '../../model/losses.js';
import { afresh } from '../../model/recipe.js';
import { mazeQuery, queryText, specQuery, without } from '../../model/spec.js';
import { send } from '../../net/api.js';
import { byId, element, messageOf, onChange, setText } from '../dom.js';
import { pinAddress } from '../shell/address.js';

/** The formats that are listed, in order. The catalogue's titles are made for sentences.
 * @type {Record<string, string>} */
const TITLES = {
  json: 'JSON',
  txt: 'Text',
  grid: 'CSV grid',
  png: 'PNG',
  tiled: 'Tiled map',
  map: 'Moving AI',
  lay: 'Pacman',
  graph: 'Graph',
  micromouse: 'Micromouse',
  num: 'Mouse .num',
  maz: 'Mouse .maz',
};

/** The fields that are filled in. @param {string} id of a form */
const valuesOf = (id) =>
  /** @type {Record<string, string>} */ (
    Object.fromEntries([...new FormData(byId(id, HTMLFormElement))].filter(([, value]) => value))
  );

/** Fetches first, so that a refusal is said on the page and not saved as a file.
 * @param {string} path @param {string} name */
async function download(path, name) {
  const status = byId('files-problem');
  status.className = 'muted';
  setText(status, `Making ${name}…`);
  try {
    const href = URL.createObjectURL(await (await send(path)).blob());
    element('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    setText(status, '');
  } catch (error) {
    status.className = 'problem';
    setText(status, messageOf(error));
  }
}

/** @param {string} title @param {() => void} onclick */
const button = (title, onclick, disabled = false) =>
  element('button', { className: 'outlined', onclick, disabled }, title);

/** @param {App} app */
export function mountFiles(app) {
  const { session } = app;
  const dialog = byId('files-dialog', HTMLDialogElement);

  /** @param {Record<string, string>} options @param {string} name */
  function exportAs(options, name) {
    const { run, spec } = session;
    if (!spec) return;
    // The address must lead back to the maze in the file.
    pinAddress(session);
    const subject = 'lane' in options ? specQuery(spec) : mazeQuery(spec.maze);
    const query = new URLSearchParams([...(run ? [] : subject), ...Object.entries(options)]);
    download(`${run ? `runs/${run.id}/` : ''}export?${queryText(query)}`, name);
  }

  /** @param {Format} format */
  function save({ name, extension, options }) {
    const legend = options.includes('wall_chars') ? valuesOf('symbols-form') : {};
    exportAs({ format: name, ...legend }, `maze.${extension}`);
  }

  function list() {
    const { scene } = session;
    if (!scene) return;
    const { hello } = scene;
    const features = featuresOf(scene);
    const formats = /** @type {{formats?: Format[]} | null} */ (app.catalogue)?.formats ?? [];
    const rows = Object.entries(TITLES).flatMap(([name, title]) => {
      const format = formats.find((listed) => listed.name === name);
      if (!format) return [];
      const { refused, text } = warningOf(format, hello.maze, features);
      const note = element('small', { className: 'muted' }, text);
      const row = [button(title, () => save(format), refused), note];
      if (name !== 'tiled' || refused) return row;
      const tileset = `mazecast-tiles${hello.maze.shape === 'hex' ? '-hex' : ''}.png`;
      const use = element('small', { className: 'muted' }, 'Keep it beside the Tiled map.');
      return [...row, button('Tiled tileset', () => download(tileset, tileset)), use];
    });
    byId('downloads').replaceChildren(...rows);
    const traces = laneTitles(hello).map((title, lane) =>
      button(title, () =>
        exportAs(
          { format: 'posthoc', lane: String(lane) },
          `${hello.lanes[lane].solver}.trace.json`,
        ),
      ),
    );
    byId('lane-downloads').replaceChildren(...traces);
  }

  byId('symbols-form').onsubmit = (event) => event.preventDefault();
  byId('print-form').onsubmit = (event) => {
    event.preventDefault();
    const [sheet, format] = event.submitter?.getAttribute('value')?.split('.') ?? [];
    const solution = String(sheet === 'maze-answer');
    exportAs({ format, solution, ...valuesOf('print-form') }, `${sheet}.${format}`);
  };
  byId('book-form').onsubmit = (event) => {
    event.preventDefault();
    const { spec, scene } = session;
    if (!spec || !scene) return;
    const recipe = without(afresh(spec.maze, scene.hello), ['moves', 'blocks']);
    const chosen = { ...valuesOf('print-form'), ...valuesOf('book-form') };
    const kind = 'shapes' in chosen ? without(recipe, ['shape', 'generator']) : recipe;
    const query = mazeQuery({ ...kind, ...chosen });
    download(`book?${queryText(query)}`, 'mazes.pdf');
  };

  dialog.addEventListener('open', () => {
    setText(byId('files-problem'), '');
    list();
  });
  /** @type {(trace: string | undefined, catalogue: App['catalogue']) => void} */
  const relist = onChange(list);
  return () => void (dialog.open && relist(session.scene?.hello.trace, app.catalogue));
}
