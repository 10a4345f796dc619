import { whenKeyIsNeeded } from '../../net/api.js';
import { all, byId, setText } from '../dom.js';

/** Opens a dialog in place of any other, and sends it an `open` event. @param {string} id */
export function openDialog(id) {
  closeDialogs();
  const dialog = byId(id, HTMLDialogElement);
  dialog.showModal();
  dialog.dispatchEvent(new Event('open'));
}

export function closeDialogs() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all('dialog[open]'))) dialog.close();
}

export function mountDialogs() {
  for (const button of all('[data-opens]')) {
    button.onclick = () => openDialog(button.dataset.opens ?? '');
  }
  for (const button of all('[data-closes]'))
    button.onclick = () => button.closest('dialog')?.close();
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.onmousedown = ({ target, clientX: x, clientY: y }) => {
      const box = dialog.getBoundingClientRect();
      const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
      if (target === dialog && outside) dialog.close();
    };
  }
  for (const button of all('button[aria-label]')) button.title = button.ariaLabel ?? '';
  whenKeyIsNeeded(askForKey);
  ignoreSecondClicks();
}

/**
 * The second half of a double click was aimed at what the first half saw. It counts only on a
 * control that is made to be pressed again and again: the transport, the toolbar, or a field.
 */
function ignoreSecondClicks() {
  /** @type {Element | null} */
  let openAtFirst = null;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const open = document.querySelector('dialog[open]');
    if (event.detail === 1 && event.type === 'mousedown') openAtFirst = open;
    const button =
      event.target instanceof Element &&
      event.target.closest(':is(dialog, nav, #round footer, .extras) button');
    if (event.detail < 2 || (open === openAtFirst && !button)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('mousedown', filter, true);
  addEventListener('click', filter, true);
}

/** Opens over whatever needed the key. @returns {Promise<string | null>} */
function askForKey() {
  const dialog = byId('key-dialog', HTMLDialogElement);
  const input = byId('key', HTMLInputElement);
  const advice = input.value
    ? 'That key was not accepted. Try another.'
    : 'Ask whoever runs it for one.';
  setText(byId('key-reason'), advice);
  input.value = dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue ? input.value : null), {
      once: true,
    });
  });
}
