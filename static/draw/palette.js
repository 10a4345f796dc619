// The maze's colours come from the style sheet, so that the legend and the canvas cannot disagree.

import { Seen } from '../model/state.js';

const NAMES = /** @type {const} */ ([
  'floor', 'solid', 'wall', 'room', 'mud', 'active', 'candidate', 'explored', 'explored-far', 'explored-room',
  'backward', 'backward-far', 'frontier', 'frontier-fill', 'scanned', 'dropped', 'path', 'path-wash', 'goal',
  'start', 'loot', 'landmark', 'number', 'cursor', 'fault', 'near', 'middle', 'far',
]); // prettier-ignore

/** @typedef {(typeof NAMES)[number]} ColourName */

/** Explored cells deepen with g, in this many shades. */
export const SHADES = 32;
export const DISTANCE_SHADES = 256;
export const SET_COLOURS = 61;

// A pixel is a colour as ImageData holds it, read as one little-endian number.

/** @param {number} red @param {number} green @param {number} blue */
const pixelOf = (red, green, blue) => ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;

/** @param {number} from @param {number} to @param {number} share of the way, from 0 to 1 */
export function mix(from, to, share) {
  /** @param {number} shift */
  const channel = (shift) => {
    const start = (from >> shift) & 255;
    return Math.round(start + (((to >> shift) & 255) - start) * share);
  };
  return pixelOf(channel(0), channel(8), channel(16));
}

/** The average of two pixels, cheap enough for every cell. @param {number} a @param {number} b */
export const halfway = (a, b) => (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);

/** @param {number} length @param {number[]} stops */
function ramp(length, stops) {
  return Uint32Array.from({ length }, (_, index) => {
    const place = (index / length) * (stops.length - 1);
    const stop = Math.floor(place);
    return mix(stops[stop], stops[stop + 1], place - stop);
  });
}

/** Neighbouring numbers get hues far apart. @param {number} index */
function hue(index) {
  /** @param {number} phase */
  const wave = (phase) => Math.round(140 + 110 * Math.cos(index * 2.4 + (phase * 2 * Math.PI) / 3));
  return pixelOf(wave(0), wave(1), wave(2));
}

export function readPalette() {
  const css = /** @type {Record<ColourName, string>} */ ({});
  const pixel = /** @type {Record<ColourName, number>} */ ({});
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.forcedColorAdjust = 'none';
  for (const name of NAMES) {
    probe.style.color = `var(--${name})`;
    css[name] = getComputedStyle(probe).color;
    const [red, green, blue] = (css[name].match(/\d+/g) ?? []).map(Number);
    pixel[name] = pixelOf(red, green, blue);
  }
  probe.remove();

  /** By a cell's `seen`; 0 where the ground shows. */
  const seen = new Uint32Array(128);
  seen[Seen.frontier] = seen[Seen.frontierBackward] = pixel['frontier-fill'];
  seen[Seen.scanned] = pixel.scanned;
  seen[Seen.dropped] = pixel.dropped;
  return {
    css,
    pixel,
    seen,
    font: getComputedStyle(document.body).fontFamily,
    /** By a cell's cost. */
    ground: Uint32Array.from({ length: 10 }, (_, cost) =>
      cost < 2 ? pixel.floor : mix(pixel.floor, pixel.mud, 0.2 + (0.8 * cost) / 9),
    ),
    explored: ramp(SHADES, [pixel.explored, pixel['explored-far']]),
    backward: ramp(SHADES, [pixel.backward, pixel['backward-far']]),
    distance: ramp(DISTANCE_SHADES, [pixel.near, pixel.middle, pixel.far]),
    sets: Uint32Array.from({ length: SET_COLOURS }, (_, set) => mix(pixel.floor, hue(set), 0.45)),
  };
}

/** @typedef {ReturnType<typeof readPalette>} Palette */
