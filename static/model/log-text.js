// Tells the log of a search from a maze, for what is dropped or pasted. The server reads both.

const LOG_KEY = /(^|[{,"'])(events|views|expanded)["']?\s*:/m;
const MAZE_KEY = /"(walls|terrain|layers|tilesets|generator|width|height)"\s*:/;
const TABLE_HEADER = /(^|[,;\t])\s*"?(x|y|row|col)"?\s*[,;\t]\s*"?(x|y|row|col)\b/i;
const NAMED_COORDINATE = /\b(x|row)["']?\s*[=:\s]\s*-?\d|np\.int/i;
const RUN_OF_NUMBERS = /\d[\d.]*([\s,;"]+-?\d[\d.]*)*/g;
/** A grid of 0 and 1 that is two cells wide has pairs too, but no larger number. */
const ONLY_BITS = /^[\s01,;"[\]]*$/;
const PYAMAZE_HEADER = /^\W*cell(\W+[EWNS]){4}\W*$/i;
const HEADER_LINES = 4;
const SAMPLE_LINES = 40;

/** The rows of a maze hold longer runs of numbers, or none. @param {string} line */
const namesCell = (line) =>
  NAMED_COORDINATE.test(line) ||
  (line.match(RUN_OF_NUMBERS) ?? []).some((run) => run.split(/[\s,;"]+/).length === 2);

/** @param {string} text the start of a file will do */
export function looksLikeLog(text) {
  if (LOG_KEY.test(text)) return true;
  if (MAZE_KEY.test(text)) return false;
  const lines = text
    .trim()
    .split(/\s*[\r\n]\s*/)
    .slice(0, SAMPLE_LINES);
  // An mms file has the columns X Y N E S W.
  if (TABLE_HEADER.test(lines[0]) && !/\bw"?$/i.test(lines[0])) return true;
  if (PYAMAZE_HEADER.test(lines[0])) return false;
  const cells = lines.filter(namesCell);
  // A small maze's size, start and goal may be half of its lines.
  const rows = lines.slice(-2).filter((line) => !namesCell(line));
  if (cells.length <= HEADER_LINES && rows[0]?.length === (rows[1]?.length ?? -1)) return false;
  return cells.length >= lines.length / 2 && !ONLY_BITS.test(cells.join(''));
}

/** A stray word or link in the clipboard is not worth a refusal. @param {string} text */
export const looksLikeMaze = (text) => /\S\s*\n\s*\S|^\s*[[{]/.test(text);

/** What `mazecast mouse -o` saves. @typedef {{maze: object, solvers: import('./types.js').SolverSpec[]}} Recording */

/** @param {string} text @returns {Recording | null} */
export function recordingIn(text) {
  if (!/"name"\s*:\s*"mouse"/.test(text)) return null;
  try {
    const { maze, solvers } = JSON.parse(text);
    const mice = solvers.filter((/** @type {any} */ solver) => solver.name === 'mouse');
    return maze && mice.length > 0 ? { maze, solvers: mice } : null;
  } catch {
    return null;
  }
}
