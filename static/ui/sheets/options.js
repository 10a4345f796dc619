// Form fields for the options that /algorithms describes.

/** @import { Option } from '../../model/types.js' */
import { label } from '../../model/format.js';
import { element } from '../dom.js';

/** @param {Option} option */
function control({ name, type, choices = [], min, max, default: standard }) {
  if (type === 'choice') {
    const automatic = standard === null ? [new Option('automatic', '')] : [];
    return element(
      'select',
      { name },
      ...automatic,
      ...choices.map((choice) => new Option(String(choice))),
    );
  }
  // A colon or a comma would end a solver's option in a link.
  if (type === 'text') return element('input', { name, pattern: '[^:,]*' });
  const step = type === 'integer' ? '1' : 'any';
  return element('input', {
    name,
    type: 'number',
    step,
    min: String(min ?? ''),
    max: String(max ?? ''),
  });
}

/** @param {Option} option @param {unknown} value */
export function optionField(option, value) {
  const input = control(option);
  input.value = String(value ?? option.default ?? '');
  const caption = element('span', {}, label(option.name));
  return element('label', {}, caption, input, element('small', {}, option.summary));
}

/**
 * A copy of a spec with one field's value in it. An empty field leaves the option to the server.
 * @template {Record<string, unknown>} T
 * @param {T} spec @param {HTMLInputElement | HTMLSelectElement} field @returns {T}
 */
export function withField(spec, { name, value, type }) {
  const numeric = type === 'number' || (type !== 'text' && /^\d+$/.test(value));
  /** @type {Record<string, unknown>} */
  const changed = { ...spec, [name]: numeric ? Number(value) : value };
  if (value === '') delete changed[name];
  return /** @type {T} */ (changed);
}

/** Calls back with each field that the user has changed to a valid value.
 * @param {HTMLFormElement} form @param {(field: HTMLInputElement | HTMLSelectElement) => void} changed */
export function onFieldChange(form, changed) {
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (!isField || !target.reportValidity()) return;
    if (target instanceof HTMLInputElement) target.defaultValue = target.value;
    changed(target);
  };
}

/** Replaces a list of forms or fields, keeping the focus in its place.
 * @param {HTMLElement} container @param {Node[]} children */
export function rebuild(container, children) {
  const focusable = () => [...container.querySelectorAll('input, select, button, summary')];
  const place = focusable().findIndex((field) => field === document.activeElement);
  container.replaceChildren(...children);
  /** @type {HTMLElement | undefined} */ (focusable()[place])?.focus();
}
