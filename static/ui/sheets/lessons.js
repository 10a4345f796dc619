// The list of lessons.

/** @import { App } from '../app.js' */
/** @import { Lesson } from '../../model/lessons.js' */
import { LESSONS } from '../../model/lessons.js';
import { prefersStillness } from '../../net/editor.js';
import { closeDialogs } from '../shell/dialogs.js';
import { byId, element } from '../dom.js';

/** @param {App} app */
export function mountLessons({ editor, player }) {
  /** @param {Lesson} chosen */
  async function start({ spec }) {
    closeDialogs();
    const still = prefersStillness();
    const shown = await editor.replace(spec, { position: still ? 'end' : 0, paused: true });
    if (shown && !still) player.skipToSolve();
  }

  byId('lessons').replaceChildren(
    ...LESSONS.map((chosen) => {
      const texts = [
        element('small', {}, chosen.cast),
        element('strong', {}, chosen.title),
        element('span', { className: 'muted' }, chosen.point),
      ];
      return element('li', {}, element('button', { onclick: () => start(chosen) }, ...texts));
    }),
  );
}
