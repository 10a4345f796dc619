// Form fields for the options that /algorithms describes.

/** @import { Option } from '../../model/types.js' */
import { label } from '../../model/format.js';
import { element, setText } from '../dom.js';

/** @param {Option} option */
function control({ name, type, choices = [], min, max, default: standard }) {
  if (type === 'choice') {
    const automatic = standard === null ? [new Option('automatic', '')] : [];
    return element(
      'select',
      { name },
      ...automatic,
      ...choices.map((choice) => new Option(String(choice), String(choice))),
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

/** @param {Option} option */
function optionField(option) {
  const caption = element('span', {}, label(option.name));
  return element('label', {}, caption, control(option), element('small', {}, option.summary));
}

/** Leaves alone a field in which the user is typing, and the selection in one that is right already.
 * @param {HTMLInputElement | HTMLSelectElement} field @param {unknown} value */
export function showValue(field, value) {
  const text = String(value ?? '');
  if (field instanceof HTMLSelectElement) return void (field.value = text);
  const typing = field === document.activeElement && field.value !== field.defaultValue;
  if (field.defaultValue !== text) field.defaultValue = text;
  if (!typing && field.value !== text) field.value = text;
}

/** Makes `children` the children of a container. One that is there already is not moved, and so
 * keeps its focus and selection. @param {Element} container @param {Element[]} children */
export function keepChildren(container, children) {
  for (const child of [...container.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    if (container.children[place] !== child)
      container.insertBefore(child, container.children[place] ?? null);
  });
}

/**
 * Brings a list of fields up to date.
 * @param {Element} container @param {Option[]} options @param {Record<string, unknown>} values
 * @param {boolean} isSquare whether the maze allows the choices that need squares
 */
export function showOptions(container, options, values, isSquare) {
  /** @param {Element} within */
  const fieldIn = (within) =>
    /** @type {HTMLInputElement | HTMLSelectElement} */ (within.querySelector('[name]'));
  const labels = options.map((option) => {
    const made =
      [...container.children].find((old) => fieldIn(old).name === option.name) ??
      optionField(option);
    showValue(fieldIn(made), values[option.name] ?? option.default);
    const refused = isSquare ? [] : option.name === 'moves' ? ['8'] : (option.square_choices ?? []);
    for (const choice of made.querySelectorAll('option')) {
      if (choice.value)
        offer(choice, choice.value, refused.includes(choice.value) ? SQUARES_ONLY : '');
    }
    return made;
  });
  keepChildren(container, labels);
}

export const SQUARES_ONLY = 'squares only';

/** @param {HTMLOptionElement} choice @param {string} title @param {string} refusal why it cannot be chosen, or '' */
export function offer(choice, title, refusal) {
  choice.disabled = refusal !== '';
  setText(choice, refusal ? `${title} (${refusal})` : title);
  return choice;
}

/**
 * A copy of a spec with one field's value in it. An empty field leaves the option to the server.
 * @template {Record<string, unknown>} T
 * @param {T} spec @param {{name: string, value: string, type: string}} field @returns {T}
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
