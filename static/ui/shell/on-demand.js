// Fetches the rest of the page when it is first wanted, and then hands it what was done meanwhile.

/** @import { App } from '../app.js' */
import { all, byId, show } from '../dom.js';

/** @param {App} app */
export function mountOnDemand(app) {
  // Whoever touches the page may want a menu next, and by then the network may be down.
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, () => app.later().catch(() => {}), { once: true });

  for (const dialog of /** @type {HTMLDialogElement[]} */ (all('dialog'))) {
    dialog.addEventListener('open', async () => {
      if (app.complete) return;
      dialog.ariaBusy = 'true';
      await app.later().finally(() => (dialog.ariaBusy = null));
      if (dialog.open) dialog.dispatchEvent(new Event('open'));
    });
  }

  /** What a drop or a paste holds can be read only during its event. @param {File | string} detail */
  async function bring(detail) {
    if (app.editor.locked) return;
    await app.later();
    dispatchEvent(new CustomEvent('brought', { detail }));
  }
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files') || app.editor.locked) return;
    event.preventDefault();
    show(byId('drop-hint'), true);
  });
  addEventListener('dragleave', (event) => event.relatedTarget || show(byId('drop-hint'), false));
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    show(byId('drop-hint'), false);
    if (!file) return;
    event.preventDefault();
    bring(file);
  });
  addEventListener('paste', ({ target, clipboardData }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
    const text = clipboardData?.getData('text') ?? '';
    // A copied file comes with its name as text, and copied cells with a picture of them.
    bring(text.trim().includes('\n') ? text : (clipboardData?.files[0] ?? text));
  });
}
