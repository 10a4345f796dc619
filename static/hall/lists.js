// Changed copies of lists. Safari has `toSpliced` and `with` only from 16.

/** @template T @param {T[]} list @param {number} index @param {number} removed @param {T[]} added */
export const spliced = (list, index, removed, ...added) => [...list.slice(0, index), ...added, ...list.slice(index + removed)];

/** @template T @param {T[]} list @param {number} from @param {number} to */
export const moved = (list, from, to) => spliced(spliced(list, from, 1), to, 0, list[from]);
