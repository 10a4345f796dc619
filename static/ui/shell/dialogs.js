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
    dialog.onpointerdown = ({ target, clientX: x, clientY: y }) => {
      const box = dialog.getBoundingClientRect();
      const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
      if (target === dialog && outside) dialog.close();
    };
  }
  for (const button of all('button[aria-label]')) button.title = button.ariaLabel ?? '';
  whenKeyIsNeeded(askForKey);
}

/** Opens over whatever needed the key. @param {string} reason @returns {Promise<string | null>} */
function askForKey(reason) {
  const dialog = byId('key-dialog', HTMLDialogElement);
  const input = byId('key', HTMLInputElement);
  setText(byId('key-reason'), reason);
  input.value = dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue ? input.value : null), {
      once: true,
    });
  });
}
