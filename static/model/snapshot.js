/** @import { SnapshotLane, SnapshotPart } from './types.js' */
/** @import { Lane, State } from './state.js' */
import { priorsFrom } from './prior.js';
import { Item, NO_AMOUNT, NO_CELL, Seen, toAmount } from './state.js';

const encoder = new TextEncoder();

/** Maps each letter to its place in the alphabet. @param {string} alphabet */
function valuesOf(alphabet) {
  const values = new Uint8Array(128);
  [...alphabet].forEach((letter, value) => (values[letter.charCodeAt(0)] = value));
  return values;
}

const WALLS = valuesOf('0123456789abcdef');
const TERRAIN = valuesOf('#123456789');
const ITEMS = valuesOf('.rlb');

/**
 * Overwrites every field of the cells that the part covers, so the state may hold anything before.
 * @param {State} state @param {SnapshotPart} part
 */
export function applySnapshotPart(state, part) {
  const { first, count } = part;
  if (state.lattice.isSquare) decode(part.walls, WALLS, state.walls.subarray(first));
  else decodePairs(part.walls, state.walls.subarray(first));
  decode(part.terrain, TERRAIN, state.terrain.subarray(first));
  decode(part.items, ITEMS, state.items.subarray(first));
  for (let i = 0; part.absent && i < count; i++) {
    if (part.absent[i] === 'x') state.items[first + i] = Item.absent;
  }
  encoder.encodeInto(part.marks, state.marks.subarray(first));
  if (part.sets) state.sets.set(part.sets, first);
  else state.sets.fill(0, first, first + count);
  state.position = part.position;
  state.sketch = part.sketch ?? false;
  state.head = part.head ? state.cellAt(part.head) : NO_CELL;
  state.focus = part.focus;
  state.lastStep = part.last_step ?? [];
  state.priors = part.position > 0 ? priorsFrom(state, part.earlier ?? []) : [];
  state.changes.touchAll();
  part.lanes.forEach((sent, index) => {
    const lane = state.lanes[index];
    applyLaneCells(lane, sent, first, first + count);
    applyNotes(lane, sent, first, count);
    lane.pose = sent.pose ?? null;
    lane.head = sent.head ? state.cellAt(sent.head) : NO_CELL;
    lane.expanded = sent.expanded;
    lane.frontier = sent.frontier;
    lane.peakFrontier = sent.peak_frontier;
    lane.bound = sent.bound;
    lane.cost = sent.cost;
    lane.status = sent.status;
  });
}

/** @param {string} letters @param {Uint8Array} values @param {Uint8Array} into */
function decode(letters, values, into) {
  const { written } = encoder.encodeInto(letters, into);
  for (let i = 0; i < written; i++) into[i] = values[into[i]];
}

/** @param {Lane} lane @param {SnapshotLane} sent @param {number} first @param {number} count */
function applyNotes(lane, { believed, colors = '', texts = [] }, first, count) {
  if (first === 0) lane.notes.clear();
  for (let i = 0; believed && i < count; i++) {
    const color = colors[i] === '.' ? '' : colors[i];
    lane.setNote(first + i, { walls: WALLS[believed.charCodeAt(i)], color, text: texts[i] });
  }
}

/** @param {string} digits two a cell @param {Uint8Array} into */
function decodePairs(digits, into) {
  for (let i = 0; 2 * i < digits.length; i++) {
    into[i] = 16 * WALLS[digits.charCodeAt(2 * i)] + WALLS[digits.charCodeAt(2 * i + 1)];
  }
}

/** @param {Lane} lane @param {SnapshotLane} sent @param {number} first @param {number} end */
function applyLaneCells({ seen, path, g, h, parent }, sent, first, end) {
  encoder.encodeInto(sent.seen, seen.subarray(first));
  encoder.encodeInto(sent.path, path.subarray(first));
  g.fill(NO_AMOUNT, first, end);
  h.fill(NO_AMOUNT, first, end);
  parent.fill(NO_CELL, first, end);
  if (!sent.parent) return;
  const [sentG, sentH] = [amountsOf(sent.g, sent.dg), amountsOf(sent.h, sent.dh)];
  for (let cell = first, entry = 0; cell < end && entry < sent.parent.length; cell++) {
    if (seen[cell] === Seen.not) continue;
    g[cell] = sentG[entry];
    h[cell] = sentH[entry];
    if (sent.parent[entry] !== 0) parent[cell] = cell + sent.parent[entry];
    entry++;
  }
}

/** @param {(number | null)[]} [values] @param {(number | null)[]} [differences] in their place */
function amountsOf(values, differences = []) {
  if (values) return values.map(toAmount);
  let sum = 0;
  return differences.map((change) => (change === null ? NO_AMOUNT : (sum += toAmount(change))));
}
