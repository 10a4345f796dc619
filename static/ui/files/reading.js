// Opens a maze file, says how it was read, and offers the other ways to read it.

/** @import { App } from '../app.js' */
/** @import { Point } from '../../model/types.js' */
import { number, point } from '../../model/format.js';
import { outcome } from '../../model/lanes.js';
import { apiUrl, call, Problem } from '../../net/api.js';
import { autoplay } from '../../net/autoplay.js';
import { byId, element, messageOf, setText, show } from '../dom.js';
import { closeDialogs, openDialog } from '../shell/dialogs.js';

/**
 * @typedef {Record<string, string>} Options
 * @typedef {{name: string, bytes: Blob, picture: boolean, options: Options}} Brought
 * @typedef {{summary: string, legend?: Options, swap?: Options, guessed: string[],
 *   notes: {text: string, options?: Options}[]}} Reading
 * @typedef {{id: string, width: number, height: number, start: Point, goals: Point[],
 *   assumed?: string[], reading?: Reading}} Stored
 * @typedef {[title: string, act: () => unknown]} Offer
 */

const PICTURE_SIDE = 4000;
/** The end of a note that names an option, for which the page has a button. */
const REMEDY = /[:;] (for that, )?give \w+=.*/;

/** @param {Brought} file @returns {Promise<Stored>} */
const store = ({ bytes, options }) =>
  call(`mazes?${new URLSearchParams(options)}`, { method: 'POST', body: bytes });

/** @param {Stored} maze */
function describe({ reading, assumed = [], start, goals }) {
  const ends = assumed.map((end) =>
    end === 'start' ? `the start at ${point(start)}` : `the goal at ${goals.map(point).join(', ')}`,
  );
  const sentences = [
    reading?.summary,
    ends.length > 0 && `For lack of marks, this assumes ${ends.join(' and ')}`,
    ...(reading?.notes ?? []).map(({ text, options }) =>
      options ? text.replace(REMEDY, '') : text,
    ),
  ];
  return sentences.flatMap((text) => (text ? text.replace(/\.?$/, '.') : [])).join(' ');
}

/** @param {App} app */
export function mountReading({ session, editor }) {
  const banner = byId('reading');
  const form = byId('legend-form', HTMLFormElement);
  /** The stored maze that the banner goes away with. @type {string | undefined} */
  let subject;

  /** @param {string} name @param {string} text @param {(Offer | false | undefined)[]} offers */
  function say(name, text, offers) {
    const buttons = offers.flatMap((offer) =>
      offer ? element('button', { className: 'outlined', onclick: offer[1] }, offer[0]) : [],
    );
    setText(byId('reading-name'), name);
    setText(byId('reading-text'), text);
    byId('reading-offers').replaceChildren(...buttons);
    subject = subjectOnShow();
    show(banner, true);
  }

  function subjectOnShow() {
    const maze = session.spec?.maze;
    return maze?.id ?? maze?.base ?? maze?.seed;
  }

  /** @param {Brought} file @param {Options} legend */
  function askLegend(file, legend) {
    for (const input of form.querySelectorAll('input')) input.value = legend[input.name] ?? '';
    form.onsubmit = (event) => {
      event.preventDefault();
      closeDialogs();
      const given = [...new FormData(form)].filter(([, symbols]) => symbols !== '');
      open({ ...file, options: /** @type {Options} */ (Object.fromEntries(given)) });
    };
    openDialog('legend-dialog');
  }

  /** @param {Brought} file @param {Stored} maze @returns {(Offer | false | undefined)[]} */
  function offersFor(file, { reading }) {
    const { swap, legend, notes = [] } = reading ?? {};
    /** @param {Options} options */
    const reread = (options) => () => open({ ...file, options: { ...file.options, ...options } });
    const other = notes.find(
      ({ options }) => options && JSON.stringify(options) !== JSON.stringify(swap),
    );
    return [
      swap && ['Swap walls and floor', reread(swap)],
      other?.options && ['Read it the other way', reread(other.options)],
      legend && ['Legend…', () => askLegend(file, legend)],
    ];
  }

  /** Solves a maze that is too large to animate. @param {Brought} file @param {Stored} maze */
  async function showFinished(file, maze) {
    const { id, width, height } = maze;
    const { results } = await session.awaiting('changes', call(`solve?maze=${id}`));
    const [{ title, status, cost, expanded }] = results;
    const verdict = `${title} expands ${number(expanded)} cells. ${outcome(status, cost)}.`;
    const scale = Math.max(Math.floor(PICTURE_SIDE / Math.max(width, height)), 1);
    const query = new URLSearchParams({
      format: 'png',
      scale: String(scale),
      solution: String(status === 'found'),
    });
    const view = () => {
      setText(byId('solved-text'), verdict);
      byId('solved', HTMLImageElement).src = apiUrl(`mazes/${id}?${query}`).href;
      openDialog('solved-dialog');
    };
    const text = `${width}×${height} is too large to watch step by step. ${describe(maze)}`;
    say(`${file.name}:`, text, [['Show it solved', view], ...offersFor(file, maze)]);
    view();
  }

  /** @param {Brought} file */
  async function open(file) {
    show(banner, false);
    let tooLarge = false;
    /** @param {string} reason @param {string} [code] */
    function excuse(reason, code) {
      tooLarge = code === 'over_limit';
      return tooLarge ? '' : `${file.name} was not loaded. ${reason}`;
    }
    try {
      const maze = await session.awaiting('changes', store(file));
      const shown = await editor.replace({ maze: { id: maze.id } }, autoplay(), { excuse });
      if (shown) say(`${file.name}:`, describe(maze), offersFor(file, maze));
      else if (tooLarge) await showFinished(file, maze);
    } catch (error) {
      session.report(`${file.name} was not loaded. ${messageOf(error)}`);
      if (file.picture || !(error instanceof Problem) || ![400, 422].includes(error.status)) return;
      say(file.name, 'was not read. If it is a grid of symbols, say what they mean.', [
        ['Legend…', () => askLegend(file, file.options)],
      ]);
    }
  }

  byId('reading-close').onclick = () => show(banner, false);
  return { open, render: () => void (subjectOnShow() === subject || show(banner, false)) };
}
