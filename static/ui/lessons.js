// The list of lessons, and the caption over the race: a lesson's point, or the verdict on a log.

/** @import { App } from './app.js' */
/** @import { Hello } from '../model/types.js' */
import { LESSONS } from '../model/lessons.js';
import { prefersStillness } from '../net/editor.js';
import { closeDialogs } from './dialogs.js';
import { byId, element, setText, show } from './dom.js';

/** @param {Hello} hello */
function verdictOf({ lanes }) {
  const lane = lanes.find(({ check }) => check);
  if (!lane?.check) return null;
  const { ok, detail = '', notes = [] } = lane.check;
  return {
    title: `${lane.title} ${ok ? 'is correct' : 'goes wrong'}.`,
    text: [detail, ...notes].join(' '),
  };
}

/** @param {App} app */
export function mountLessons(app) {
  const { session, editor, player } = app;
  /** Each holds for as long as its trace is on show. @type {{title: string, text: string, trace: string} | null} */
  let lesson = null;
  let dismissed = '';

  /** @param {(typeof LESSONS)[number]} chosen */
  async function start({ title, point, spec }) {
    closeDialogs();
    await editor.replace(spec, { position: prefersStillness() ? 'end' : 0, paused: true });
    await session.settled();
    const hello = session.scene?.hello;
    if (!hello || session.status !== 'live') return;
    lesson = { title: `${title}.`, text: point, trace: hello.trace };
    dismissed = '';
    if (!prefersStillness()) player.skipToSolve();
    app.redraw();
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
  byId('caption-close').onclick = () => {
    dismissed = session.scene?.hello.trace ?? '';
    app.redraw();
  };

  return () => {
    const hello = session.scene?.hello;
    const caption = hello && (verdictOf(hello) ?? (lesson?.trace === hello.trace ? lesson : null));
    show(byId('caption'), Boolean(caption) && dismissed !== hello?.trace);
    setText(byId('caption-title'), caption?.title ?? '');
    setText(byId('caption-text'), caption?.text ?? '');
  };
}
