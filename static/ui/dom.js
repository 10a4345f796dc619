// Text reaches the page only through these, as text nodes and never as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!found || (type && !(found instanceof type))) throw new Error(`The page lacks #${id}.`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The bundled page holds the symbols itself. */
const SPRITE =
  document
    .querySelector('use')
    ?.getAttribute('href')
    ?.replace(/#(icon-)?.*/, '#$1') ?? '#';

/** @param {string} name a symbol of icons.svg */
export const icon = (name) =>
  svgElement('svg', { 'aria-hidden': 'true' }, svgElement('use', { href: SPRITE + name }));

// These run every frame, and writing the same value again would still cost a layout.

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} node @param {string} name @param {string | number | boolean} value */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/** @param {Element} node @param {boolean} shown */
export const show = (node, shown) => void node.toggleAttribute('hidden', !shown);

/**
 * Wraps a function so that it runs only when an argument differs from the last call's.
 * @template {unknown[]} Args
 * @param {(...args: Args) => void} run
 * @returns {(...args: Args) => void}
 */
export function onChange(run) {
  /** @type {Args | null} */
  let last = null;
  return (...args) => {
    if (last?.every((value, index) => value === args[index])) return;
    last = args;
    run(...args);
  };
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
