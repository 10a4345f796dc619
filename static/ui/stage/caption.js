// The caption over the race: a lesson's point, or the verdict on a log.

/** @import { App } from '../app.js' */
/** @import { Hello } from '../../model/types.js' */
import { lessonOf } from '../../model/lessons.js';
import { byId, onChange, setText, show } from '../dom.js';

/** @typedef {{title: string, text: string, lane: number, position?: number}} Caption */

/** What a correct search of another maze looks like. */
const LIKE_ANOTHER_MAZE = ['outside_maze', 'through_wall', 'not_reached'];
const OTHER_MAZE_HINT = 'If your program searched another maze, drop that file on this page.';

/** @param {Hello} hello @returns {Caption | undefined} */
function captionOf({ lanes, spec }) {
  const lane = lanes.findIndex(({ check }) => check);
  const check = lanes[lane]?.check;
  if (!check) {
    const lesson = lessonOf(spec);
    return lesson && { title: `${lesson.title}.`, text: lesson.point, lane: lesson.subject };
  }
  const { ok, problem = '', detail = '', notes = [], position } = check;
  const hints = LIKE_ANOTHER_MAZE.includes(problem) ? [OTHER_MAZE_HINT] : [];
  const title = `${lanes[lane].title} ${ok ? 'is correct' : 'goes wrong'}.`;
  return { title, text: [detail, ...hints, ...notes].join(' '), lane, position };
}

/** @param {App} app */
export function mountCaption(app) {
  /** @type {Caption | undefined} */
  let caption;
  const turnToSubject = () => {
    if (caption) app.lane = caption.lane;
    app.redraw();
  };
  byId('caption-close').onclick = () => show(byId('caption'), false);
  byId('caption-seek').onclick = () => {
    app.player.seek(caption?.position ?? 0);
    turnToSubject();
  };

  /** @type {(trace?: string) => void} */
  const fill = onChange(() => {
    const hello = app.session.scene?.hello;
    caption = hello && captionOf(hello);
    show(byId('caption'), Boolean(caption));
    show(byId('caption-seek'), caption?.position !== undefined);
    setText(byId('caption-title'), caption?.title ?? '');
    setText(byId('caption-text'), caption?.text ?? '');
    turnToSubject();
  });
  return () => fill(app.session.scene?.hello.trace);
}
