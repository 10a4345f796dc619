/** @import { PlaybackChange } from '../model/types.js' */

/** @typedef {{paused: boolean, speed: number, position: number, revision: number, own: boolean}} Playback */

/**
 * The clock as the server last gave it, under what the user has asked for since. The wishes
 * outlive a connection, so that a new one is told them.
 */
export class Clock {
  /** @type {Playback} */
  confirmed = { paused: false, speed: 1, position: 0, revision: 0, own: false };
  /** Whether the user wants a clock of their own rather than the run's. */
  own = false;
  /** Asked for, and not yet confirmed. @type {PlaybackChange} */
  asked = {};

  get paused() {
    return this.asked.paused ?? this.confirmed.paused;
  }

  get speed() {
    return this.asked.speed ?? this.confirmed.speed;
  }

  /** @param {PlaybackChange} change */
  ask(change) {
    this.asked = { ...this.asked, ...change };
  }

  /** @param {Playback} playback @returns {boolean} false if it is of a clock that we have left */
  confirm(playback) {
    if (playback.own !== this.own) return false;
    this.confirmed = playback;
    this.asked = {};
    return true;
  }

  /** Forgets all wishes. @param {boolean} own @param {PlaybackChange} asked */
  reset(own, asked = {}) {
    this.own = own;
    this.asked = asked;
  }

  /**
   * What makes a new connection's clock ours again.
   * @param {number | undefined} shown @param {boolean} lingering whether we stepped there unaided
   * @returns {PlaybackChange}
   */
  resumed(shown, lingering) {
    const { paused, speed, confirmed } = this;
    const parked = confirmed.own && confirmed.paused && !lingering ? confirmed.position : shown;
    return { paused, speed, position: this.asked.position ?? parked };
  }
}
