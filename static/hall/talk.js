// A talk as a document. Nothing here alters its arguments.

/** @import { Slide, Talk } from './types.js' */

/** The server's limits. */
export const MOST_SLIDES = 500;
const MOST_BYTES = 4 << 20;
const MOST_CAPTION_BYTES = 2000;
const KINDS = ['next-cell', 'winner', 'walk'];

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** A run's caption for it: the title is the first line. @param {Slide} slide */
export const captionOf = ({ title, caption = '' }) => (title ? `${title}\n${caption}` : caption);

/** The stored mazes that it needs. @param {Slide} slide @returns {string[]} */
export const mazeIdsOf = ({ maze }) => [maze.id, maze.base, maze.mask].filter((id) => /^[0-9a-f]{32}$/.test(id));

/** With only those of its mazes that a slide needs. @param {Talk} talk @returns {Talk} */
export function trimmed({ mazes = {}, ...talk }) {
  const kept = talk.slides.flatMap(mazeIdsOf).flatMap((id) => (mazes[id] ? [[id, mazes[id]]] : []));
  return kept.length > 0 ? { ...talk, mazes: Object.fromEntries(kept) } : talk;
}

/** @param {any} slide @returns {string | false} what is wrong with it */
function faultOf(slide) {
  if (!isObject(slide) || !isObject(slide.maze)) return 'has no maze';
  if (!Array.isArray(slide.solvers) || slide.solvers.length === 0) return 'has no solvers';
  if ([slide.title, slide.caption].some((text) => typeof (text ?? '') !== 'string')) return 'has a title or a caption that is not text';
  if (new Blob([captionOf(slide)]).size > MOST_CAPTION_BYTES) return `has a title and caption of over ${MOST_CAPTION_BYTES} bytes`;
  if (slide.question && !KINDS.includes(slide.question.kind)) return `has a question whose kind is not one of ${KINDS.join(', ')}`;
  return (slide.question?.lane ?? 0) >= slide.solvers.length && 'asks about a lane that it lacks';
}

/** Throws an Error that says what is wrong. @param {any} talk @returns {Talk} */
export function checked(talk) {
  if (!Array.isArray(talk?.slides)) throw new Error('This is not a talk: it has no list of slides.');
  if (talk.slides.length > MOST_SLIDES) throw new Error(`A talk may have at most ${MOST_SLIDES} slides.`);
  if (new Blob([JSON.stringify(talk)]).size > MOST_BYTES) throw new Error(`A talk may have at most ${MOST_BYTES >> 20} MiB, with its mazes.`);
  talk.slides.forEach((/** @type {unknown} */ slide, /** @type {number} */ index) => {
    const fault = faultOf(slide);
    if (fault) throw new Error(`Slide ${index + 1} ${fault}.`);
  });
  return talk;
}

/** Takes UTF-16 too, which some Windows tools save. @param {ArrayBuffer} bytes @returns {Talk} */
export function readTalk(bytes) {
  const [first] = new Uint8Array(bytes);
  const encoding = first === 0xff ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8';
  let talk;
  try {
    talk = JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    throw new Error(`A talk is a JSON file. ${/** @type {Error} */ (error).message}`, { cause: error });
  }
  const slides = checked(talk).slides.map((slide) => ({
    ...slide,
    solvers: slide.solvers.map((solver) => (typeof solver === 'string' ? { name: solver } : solver)),
  }));
  return { ...talk, slides };
}
