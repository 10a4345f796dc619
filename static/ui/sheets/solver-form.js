// The Solvers sheet: who is in the race, and with what options.

/** @import { App } from '../app.js' */
/** @import { Catalogue, SolverSpec } from '../../model/types.js' */
import { isLog } from '../../model/spec.js';
import { byId, element, icon, onChange, setText, show } from '../dom.js';
import {
  keepChildren,
  offer,
  onFieldChange,
  showOptions,
  SQUARES_ONLY,
  withField,
} from './options.js';

const MOST_SOLVERS = 6;

/** One lane. It lasts while the lane does, so that an answer from the server disturbs no typing. */
class Row {
  title = element('span');
  select = element('select', { name: 'name' });
  remove = element('button', { type: 'button', className: 'icon' }, icon('close'));
  refusal = element('p', { className: 'problem' });
  summary = element('p');
  fields = element('div', { className: 'fields' });
  details = element(
    'details',
    {},
    element('summary', {}, 'About and options'),
    this.summary,
    this.fields,
  );
  form = element('form', {}, this.title, this.select, this.remove, this.details);
  root = element('li', {}, this.form, this.refusal);

  /** @param {App} app @param {Catalogue} catalogue @param {number} index */
  constructor({ editor }, catalogue, index) {
    this.select.ariaLabel = `Solver ${index + 1}`;
    this.select.append(...catalogue.solvers.map(({ title, name }) => new Option(title, name)));
    this.remove.ariaLabel = `Remove solver ${index + 1}`;
    this.remove.onclick = () =>
      editor.setSolvers((solvers) =>
        solvers.length > 1 ? solvers.filter((_, other) => other !== index) : solvers,
      );
    onFieldChange(this.form, ({ name, value, type }) => {
      /** @param {SolverSpec} solver */
      const changed = (solver) =>
        name === 'name' ? { name: value } : withField(solver, { name, value, type });
      editor.setSolvers((solvers) =>
        solvers.map((solver, place) => (place === index ? changed(solver) : solver)),
      );
    });
  }

  /** @param {Catalogue} catalogue @param {SolverSpec} solver @param {string} shape */
  show(catalogue, solver, shape) {
    const algorithm = catalogue.solvers.find(({ name }) => name === solver.name);
    show(this.title, !algorithm);
    show(this.select, Boolean(algorithm));
    show(this.details, Boolean(algorithm));
    setText(this.title, solver.title ?? (isLog(solver) ? 'Your search' : 'Your mouse'));
    catalogue.solvers.forEach((other, place) => {
      const choice = offer(
        this.select.options[place],
        other.title,
        runsOn(other, shape) ? '' : SQUARES_ONLY,
      );
      choice.title = choice.disabled ? (other.shapes_reason ?? '') : '';
    });
    this.select.value = solver.name;
    const refusal = this.select.selectedOptions[0]?.title ?? '';
    show(this.refusal, refusal !== '');
    setText(this.refusal, `Unsupported here: ${refusal}.`);
    setText(this.summary, algorithm?.summary ?? '');
    showOptions(this.fields, algorithm?.options ?? [], solver, shape === 'square');
  }
}

/** @param {Catalogue['solvers'][0]} algorithm @param {string} shape */
const runsOn = ({ shapes }, shape) => shapes?.includes(shape) ?? true;

/** @param {App} app */
export function mountSolverForm(app) {
  const { session, editor } = app;
  const shapeOnShow = () => session.scene?.state.lattice.shape ?? 'square';
  /** @type {Row[]} */
  let rows = [];

  byId('add-solver').onclick = () =>
    editor.setSolvers((solvers) => {
      const unused = app.catalogue?.solvers.find(
        (algorithm) =>
          runsOn(algorithm, shapeOnShow()) && !solvers.some(({ name }) => name === algorithm.name),
      );
      return unused && solvers.length < MOST_SOLVERS
        ? [...solvers, { name: unused.name }]
        : solvers;
    });

  /** @type {(catalogue: Catalogue, solvers: SolverSpec[], shape: string) => void} */
  const fill = onChange((catalogue, solvers, shape) => {
    rows = solvers.map((solver, index) => {
      const row = rows[index] ?? new Row(app, catalogue, index);
      row.show(catalogue, solver, shape);
      row.remove.disabled = solvers.length === 1;
      return row;
    });
    keepChildren(
      byId('solver-list'),
      rows.map(({ root }) => root),
    );
    byId('add-solver').toggleAttribute('disabled', solvers.length >= MOST_SOLVERS);
  });
  return () => {
    if (app.catalogue && session.spec && session.status === 'live')
      fill(app.catalogue, session.spec.solvers, shapeOnShow());
  };
}
