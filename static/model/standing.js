// All that the page says about its connection, derived from the session.

/** @import { Session } from '../net/session.js' */
import { counted, number } from './format.js';

/**
 * @typedef {Pick<Session, 'status' | 'link' | 'role' | 'clock' | 'failure' | 'pending' | 'viewers' |
 *   'run' | 'scene' | 'progress'>} Facts
 * @typedef {{kind: string, title: string, text: string}} Notice
 */

/** @param {Facts} facts */
function outlook({ role, clock, scene }) {
  if (!scene) return 'The server cannot be reached yet.';
  if (clock.own) return 'You go on from this step when the server answers.';
  const still = clock.confirmed.paused || scene.state.position === scene.hello.step_count;
  if (role === 'host' && still) return 'You cannot move the run until the server answers.';
  if (still) return 'When the server answers, you join the run wherever it is then.';
  return 'The run’s clock does not wait: when the server answers, it will be further on.';
}

/** @param {Facts} facts @returns {Notice | null} */
export function noticeOf(facts) {
  const { status, link, role, clock, scene, failure, run, pending, progress } = facts;
  if (status === 'failed') {
    const title = run && failure?.status === 404 ? 'Run not found' : 'This cannot be shown';
    return { kind: status, title, text: failure?.message ?? '' };
  }
  if (status === 'reconnecting') {
    const kept = pending.changes ? ` ${counted(pending.changes, 'change')} will be sent then.` : '';
    return { kind: status, title: 'Reconnecting…', text: outlook(facts) + kept };
  }
  if (link === 'doubted') return { kind: 'working', title: 'Checking the connection…', text: '' };
  if (pending.commands > 0) return { kind: 'working', title: 'Waiting for the server…', text: '' };
  const text = progress === null ? '' : `${Math.round(progress * 100)}%`;
  if (status === 'working') return { kind: status, title: 'Working…', text };
  const { paused, position } = clock.confirmed;
  const behind = role === 'follower' && !clock.own && paused && position !== scene?.state.position;
  return behind ? { kind: 'working', title: `Going to step ${number(position)}…`, text } : null;
}

/** Who is in control, and who watches. @param {Facts} facts */
export function presenceOf({ status, link, role, clock, viewers }) {
  const down = status === 'reconnecting' || status === 'failed';
  const lookingBack = role === 'follower' && clock.own;
  const online =
    role === 'host' ? 'You are the host' : lookingBack ? 'Looking back alone' : 'Host in control';
  const audience =
    role === 'host' && viewers === 1 ? 'Only you so far' : `${number(viewers)} watching`;
  return {
    control: down ? 'Not connected' : online,
    audience: down || viewers === 0 ? '' : audience,
    live: !down && !lookingBack && link !== 'doubted',
    lookingBack: lookingBack && status !== 'failed',
  };
}
