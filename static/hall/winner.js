// "Which will expand the fewest cells?", and its results.

/** @import { Scene } from '../model/replica.js' */
/** @import { Part, Screen } from './screen.js' */
import { counted } from '../model/format.js';
import { laneTitles } from '../model/lanes.js';
import { element, setAttribute } from '../ui/dom.js';
import { Board } from './board.js';
import { outcome, progress } from './screen.js';

/** A lane, how much it did, and a bar for its share of the votes. @param {Part} part @param {string} title @param {number} lane */
function resultOf({ round, entrant }, title, lane) {
  const { solution, tally = [], players } = round;
  const votes = tally.find((row) => row.lane === lane)?.count ?? 0;
  const expanded = solution?.expanded[lane];
  const won = solution?.lanes.includes(lane);
  const row = element(
    'div',
    { className: `choice ${won ? 'good' : ''} ${entrant?.play.accepted?.lane === lane ? 'own' : ''}` },
    element('b', {}, `${won ? '✓ ' : ''}${title}`),
    element('span', {}, typeof expanded === 'number' ? counted(expanded, 'cell') : 'Did not finish'),
    element('small', {}, counted(votes, 'vote')),
  );
  row.style.setProperty('--share', `${(100 * votes) / (players || 1)}%`);
  return row;
}

/** @param {Part} part @param {Scene} scene @returns {Screen} */
export function winnerScreen(part, { hello }) {
  const { app, round, entrant } = part;
  const { solution } = round;
  const board = new Board(app, 'The maze');
  const choices = laneTitles(hello).map((title, lane) => {
    if (solution) return resultOf(part, title, lane);
    const onclick = () => (entrant?.answer({ lane }), app.redraw());
    return element(entrant ? 'button' : 'div', { className: 'choice', onclick }, element('b', {}, title));
  });
  const list = element('div', { className: 'choices' }, ...choices);
  const status = progress(part, 'Pick one.');
  return {
    title: 'Which will expand the fewest cells?',
    boards: [board.root],
    words: solution ? outcome(part, ({ lane = -1 }) => solution.lanes.includes(lane), list) : [status.root, list],
    render(scene) {
      const own = entrant?.play.answer;
      status.render();
      if (own && 'lane' in own && !solution) choices.forEach((choice, lane) => setAttribute(choice, 'aria-pressed', own.lane === lane));
      board.draw(scene);
    },
  };
}
