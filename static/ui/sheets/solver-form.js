// The Solvers sheet: who is in the race, and with what options.

/** @import { App } from '../app.js' */
/** @import { Catalogue, SolverSpec } from '../../model/types.js' */
import { isLog } from '../../model/spec.js';
import { byId, element, icon, onChange } from '../dom.js';
import { onFieldChange, optionField, rebuild, withField } from './options.js';

const MOST_SOLVERS = 6;

/** @param {App} app */
export function mountSolverForm(app) {
  const { session, editor } = app;
  const list = byId('solver-list');
  const current = () => session.spec?.solvers ?? [];

  byId('add-solver').onclick = () => {
    const unused = app.catalogue?.solvers.find(
      ({ name }) => !current().some((solver) => solver.name === name),
    );
    if (unused) editor.setSolvers([...current(), { name: unused.name }]);
  };

  /** @param {Catalogue} catalogue @param {SolverSpec} solver @param {number} index */
  function row(catalogue, solver, index) {
    const remove = element(
      'button',
      { type: 'button', className: 'icon', ariaLabel: `Remove solver ${index + 1}` },
      icon('close'),
    );
    remove.disabled = current().length === 1;
    remove.onclick = () => editor.setSolvers(current().filter((_, other) => other !== index));
    if (isLog(solver))
      return element(
        'li',
        {},
        element('form', {}, element('span', {}, solver.title ?? 'Your search'), remove),
      );

    const choices = catalogue.solvers.map(({ title, name }) => new Option(title, name));
    const select = element(
      'select',
      { name: 'name', ariaLabel: `Solver ${index + 1}` },
      ...choices,
    );
    select.value = solver.name;
    const { summary = '', options = [] } =
      catalogue.solvers.find(({ name }) => name === solver.name) ?? {};
    const details = element(
      'details',
      { open: list.children[index]?.querySelector('details')?.open ?? false },
      element('summary', {}, 'About and options'),
      element('p', {}, summary),
      element(
        'div',
        { className: 'fields' },
        ...options.map((option) => optionField(option, solver[option.name])),
      ),
    );
    const form = element('form', {}, select, remove, details);
    onFieldChange(form, (field) => {
      const changed = field === select ? { name: field.value } : withField(current()[index], field);
      editor.setSolvers(current().map((other, place) => (place === index ? changed : other)));
    });
    return element('li', {}, form);
  }

  const fill = onChange(
    (/** @type {Catalogue} */ catalogue, /** @type {SolverSpec[]} */ solvers) => {
      rebuild(
        list,
        solvers.map((solver, index) => row(catalogue, solver, index)),
      );
      byId('add-solver').toggleAttribute('disabled', solvers.length >= MOST_SOLVERS);
    },
  );
  return () => {
    if (app.catalogue && session.status === 'live') fill(app.catalogue, current());
  };
}
