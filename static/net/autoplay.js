/** @import { PlaybackChange } from '../model/types.js' */

/** @type {PlaybackChange} */
export const AT_END = { position: 'end', paused: true };

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** How a new maze starts: playing, unless the user wants no motion. @returns {PlaybackChange} */
export function autoplay(position = 0) {
  return prefersStillness() ? AT_END : { position, paused: false };
}
