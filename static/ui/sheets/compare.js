// The generator × solver table of /compare, as a heat map.

/** @import { App } from '../app.js' */
import { duration, number, percent } from '../../model/format.js';
import { outcome } from '../../model/lanes.js';
import { refusalOf, sizeFor } from '../../model/recipe.js';
import { queryText, specQuery } from '../../model/spec.js';
import { call } from '../../net/api.js';
import { byId, element, messageOf, setText } from '../dom.js';

/** @typedef {{generator: string, solver: string, found: number, [measure: string]: any}} Pairing */
/** @typedef {{width: number, height: number, seeds: number, generators: string[], solvers: string[], results: Pairing[]}} Comparison */

/** @type {Record<string, {title: string, write: (value: number) => string}>} */
const MEASURES = {
  explored_share: { title: 'Share of the maze explored', write: percent },
  cost_ratio: { title: 'Cost over the optimum', write: (ratio) => `${ratio.toFixed(2)}×` },
  expanded: { title: 'Cells expanded', write: (count) => number(Math.round(count)) },
  time_us: { title: 'CPU time', write: duration },
};

/** @param {App} app */
export function mountCompare(app) {
  const form = byId('compare-form', HTMLFormElement);
  const measure = byId('compare-measure', HTMLSelectElement);
  const status = byId('compare-status');
  measure.append(...Object.entries(MEASURES).map(([name, { title }]) => new Option(title, name)));
  /** @type {Comparison | null} */
  let comparison = null;
  let requests = 0;

  async function run() {
    const request = ++requests;
    const { size, ...options } = /** @type {Record<string, string>} */ (
      Object.fromEntries(new FormData(form))
    );
    const { moves = 4, shape = 'square' } = app.session.scene?.hello.maze ?? {};
    const query = specQuery({
      maze: {
        shape,
        ...sizeFor(shape, { width: Number(size), height: Number(size) }),
        moves,
        ...options,
      },
      solvers: app.session.spec?.solvers ?? [],
    });
    const generators = app.catalogue?.generators.filter(
      (generator) => !refusalOf(generator, { shape }),
    );
    if (generators) query.set('generators', generators.map(({ name }) => name).join());
    status.className = 'muted';
    setText(status, 'Working…');
    const answer = await call(`compare?${queryText(query)}`).catch((error) => error);
    if (request !== requests) return;
    if (answer instanceof Error) {
      status.className = 'problem';
      return setText(status, messageOf(answer));
    }
    comparison = answer;
    setText(
      status,
      `Mean ± standard deviation over ${answer.seeds} seeds at ${answer.width}×${answer.height}, ${shape === 'square' ? `with ${moves} moves` : `shape ${shape}`}. Stronger colour is worse.`,
    );
    draw();
  }

  const draw = () => comparison && drawHeatMap(app, comparison, measure.value);
  measure.onchange = draw;
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  byId('compare-dialog').addEventListener('open', run);
}

/** Why a pairing has no figure. @param {Pairing} result */
function excuseOf(result) {
  if (result.found > 0) return 'not comparable';
  const statuses = ['unsupported', 'gave_up', 'unreachable'].filter((status) => result[status] > 0);
  return statuses.map((status) => outcome(status, null).toLowerCase()).join(' or ');
}

/** @param {App} app @param {Comparison} comparison @param {string} measure */
function drawHeatMap({ catalogue }, { generators, solvers, results, seeds }, measure) {
  const { write } = MEASURES[measure];
  const means = results.flatMap((result) => result[measure]?.mean ?? []);
  const [least, most] = [Math.min(...means), Math.max(...means)];
  const known = [...(catalogue?.generators ?? []), ...(catalogue?.solvers ?? [])];
  /** A solver's label has its options after colons. @param {string} label */
  const titleOf = (label) => {
    const [name, ...options] = label.split(':');
    return [known.find((algorithm) => algorithm.name === name)?.title ?? name, ...options].join(
      ' · ',
    );
  };

  /** @param {Pairing} result */
  function cell(result) {
    if (!result[measure]) return element('td', {}, excuseOf(result));
    const { mean, stddev } = result[measure];
    const solved = result.found < seeds ? `, solved ${result.found}` : '';
    const made = element(
      'td',
      {},
      write(mean),
      element('small', {}, ` ± ${write(stddev)}${solved}`),
    );
    made.style.setProperty('--heat', percent((mean - least) / (most - least || 1)));
    return made;
  }

  const headings = ['Generator', ...solvers.map(titleOf)].map((text) =>
    element('th', { scope: 'col' }, text),
  );
  const rows = generators.map((generator) => {
    const cells = results.filter((result) => result.generator === generator).map(cell);
    return element('tr', {}, element('th', { scope: 'row' }, titleOf(generator)), ...cells);
  });
  byId('heat-map').replaceChildren(
    element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...rows),
  );
}
