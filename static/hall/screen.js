// The frame that every round is shown in: a heading, pictures, and a column of words beside them.

/** @import { App } from '../ui/app.js' */
/** @import { Entrant } from './entrant.js' */
/** @import { Entry, Round } from './types.js' */
import { counted, number, percent } from '../model/format.js';
import { element, setText } from '../ui/dom.js';

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement[]} boards
 * @property {HTMLElement[]} words
 * @property {(scene: import('../model/replica.js').Scene) => void} render
 * @property {(event: KeyboardEvent) => boolean} [takeKey]
 */

/** `entrant` is null on a page that only shows the round. @typedef {{app: App, round: Round, entrant: Entrant | null}} Part */

/** @param {number} ms */
export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** @param {number} ms */
export const stopwatch = (ms) => `${Math.floor(ms / 60000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, '0')}`;

/** A large figure over its meaning. @param {string} meaning */
export function figure(meaning, value = '') {
  const shown = element('b', {}, value);
  return { root: element('p', { className: 'figure' }, shown, ' ', meaning), set: (/** @type {string} */ text) => setText(shown, text) };
}

/** @param {string} text @param {string} tone */
export const verdict = (text, tone = '') => element('p', { className: `verdict ${tone}`, role: 'status' }, text);

/** How many have answered, or for a player what has become of their answer.
 * @param {Part} part @param {string} invitation */
export function progress({ app, entrant }, invitation) {
  const { news, session } = app;
  if (!entrant) {
    const count = figure('answered');
    return { root: count.root, render: () => count.set(number(news.players)) };
  }
  const root = verdict('', 'quiet');
  const words = () => {
    if (entrant.refusal) return `Not counted: ${entrant.refusal}.`;
    if (!entrant.play.answer) return invitation;
    if (entrant.settled) return `Counted, ${entrant.play.accepted?.name}. You may change it.`;
    return session.status === 'reconnecting' ? 'No connection. It will be sent when there is one.' : 'Sending…';
  };
  return { root, render: () => setText(root, words()) };
}

/** The outcome of a question: ours, the hall's, and why.
 * @param {Part} part @param {(entry: Entry) => boolean} isRight @param {HTMLElement[]} reasons */
export function outcome({ round, entrant }, isRight, ...reasons) {
  const { players, right = 0, leaders = [] } = round;
  const own = entrant?.play.accepted;
  const share = players > 0 ? figure(`right, of ${counted(players, 'answer')}`, percent(right / players)).root : verdict('Nobody answered.');
  const ours = own ? verdict(isRight(own) ? '✓ You were right' : '✗ Not this time', isRight(own) ? 'good' : 'bad') : verdict('No answer of yours was counted.', 'quiet');
  const late = own && !entrant.settled ? [verdict('Your change came too late, so your earlier answer stands.', 'quiet')] : [];
  return [...(entrant ? [ours] : []), ...late, share, ...reasons, ...leaderboard('Quickest', leaders.slice(0, 3), own)];
}

/** @param {string} heading @param {Entry[]} leaders @param {Entry | undefined} own */
export function leaderboard(heading, leaders, own) {
  const rows = leaders.map(({ name, cost, time_ms: time }) =>
    element('li', { className: name === own?.name ? 'own' : '' }, element('span', {}, name),
      ...(cost === undefined ? [] : [element('b', {}, number(cost))]), element('span', { className: 'muted' }, seconds(time))),
  );
  return rows.length > 0 ? [element('section', { className: 'leaders' }, element('h3', {}, heading), element('ol', {}, ...rows))] : [];
}
