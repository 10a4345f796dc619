/** @import { App } from '../app.js' */
import { readPalette } from '../../draw/palette.js';
import { remembered } from '../../net/storage.js';
import { all, byId } from '../dom.js';

/** The theme and the palette, which last across visits. @param {App} app */
export function mountDisplay(app) {
  const repaint = () => {
    app.painter.palette = readPalette();
    app.redraw();
  };
  for (const select of /** @type {HTMLSelectElement[]} */ (all('select', byId('display')))) {
    const choice = remembered(select.name);
    select.value = choice.get() ?? select.value;
    document.documentElement.dataset[select.name] = select.value;
    select.onchange = () => {
      choice.set(select.value);
      document.documentElement.dataset[select.name] = select.value;
      repaint();
    };
  }
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', repaint);
  repaint();
}
