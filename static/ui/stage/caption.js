// The caption over the race: the run's or the slide's, or the verdict on a log.

/** @import { App } from '../app.js' */
/** @import { Hello } from '../../model/types.js' */
import { byId, element, icon, onChange, setText, show } from '../dom.js';

/** @typedef {{title: string, text: string, lane?: number, position?: number}} Caption */

/** What a correct search of another maze looks like. */
const LIKE_ANOTHER_MAZE = ['outside_maze', 'through_wall', 'not_reached'];
const OTHER_MAZE_HINT = 'If your program searched another maze, drop that file on this page.';

/** A first line that has more after it is the title.
 * @param {string} text @param {number} [lane] @returns {Caption} */
function captionOf(text, lane) {
  const [first, ...rest] = text.split('\n');
  return rest.length > 0
    ? { title: first, text: rest.join('\n'), lane }
    : { title: '', text, lane };
}

/** @param {Hello} hello @returns {Caption | undefined} */
function verdictOf({ lanes }) {
  const lane = lanes.findIndex(({ check }) => check);
  const check = lanes[lane]?.check;
  if (!check) return;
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
    const lane = caption?.lane ?? app.lane;
    if (app.session.scene?.hello.lanes[lane]) app.lane = lane;
    app.redraw();
  };
  const reopen = element(
    'button',
    { id: 'caption-open', className: 'icon', hidden: true },
    icon('note'),
  );
  byId('distances').before(reopen);
  /** @param {boolean} open */
  const setOpen = (open) => {
    show(byId('caption'), Boolean(caption) && open);
    show(reopen, Boolean(caption) && !open);
  };
  byId('caption-close').onclick = () => setOpen(false);
  reopen.onclick = () => setOpen(true);
  byId('caption-seek').onclick = () => {
    app.player.seek(caption?.position ?? 0);
    turnToSubject();
  };

  /** @type {(text: string, lane?: number, trace?: string, spec?: unknown) => void} */
  const fill = onChange((text, lane) => {
    const hello = app.session.scene?.hello;
    caption = text ? captionOf(text, lane) : hello && verdictOf(hello);
    setOpen(true);
    reopen.title = reopen.ariaLabel = `Show the ${text ? 'caption' : 'verdict'}`;
    show(byId('caption-seek'), caption?.position !== undefined);
    setText(byId('caption-title'), caption?.title ?? '');
    setText(byId('caption-text'), caption?.text ?? '');
    turnToSubject();
  });
  // Asking for the same lesson or log again gives a new spec, and brings its caption back.
  return () =>
    fill(app.news.caption, app.news.lane, app.session.scene?.hello.trace, app.session.spec);
}
