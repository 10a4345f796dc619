// The strip that a host steers by: the slides, the questions and the presenting view.

/** @import { Hall } from './hall.js' */
/** @import { Question } from './types.js' */
import { laneTitles } from '../model/lanes.js';
import { byId, element, icon, onChange, setText, show } from '../ui/dom.js';

/** What can be asked of a race. @param {string[]} titles of its lanes @returns {[string, Question][]} */
export const questionsFor = (titles) => [
  ...titles.map((title, lane) => /** @type {[string, Question]} */ ([`Next cell of ${title}`, { kind: 'next-cell', lane }])),
  ['Which expands the fewest', { kind: 'winner' }],
  ['Walk it', { kind: 'walk', fog: false }],
  ['Walk it in fog', { kind: 'walk', fog: true }],
];

/** @param {Hall} hall */
export function talkBar(hall) {
  const { app, deck, clicker } = hall;
  const { session } = app;
  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick, className = '') => element('button', { className, onclick }, label);
  const back = element('button', { className: 'icon outlined', ariaLabel: 'Previous slide', title: 'Previous slide (Page Up)', onclick: () => clicker.back() }, icon('back'));
  const place = element('span', { id: 'slide-count', role: 'status' });
  const next = element('button', { id: 'talk-next', className: 'primary', title: 'Page Down', onclick: () => clicker.forward() });
  const coming = element('span', { className: 'coming muted' });
  const steering = element('div', { className: 'steering' }, back, place, next, coming);
  const add = button('Add this as a slide', () => hall.sheet.addSlide(), 'roomy');
  const slides = button('Slides', () => hall.sheet.open());
  const walk = button('Walk it', () => hall.walkIt());
  const ask = element('select', { ariaLabel: 'Ask the hall' });
  const present = button('', () => hall.present(!hall.presenting), 'outlined');
  const root = element('div', { id: 'talk-bar', role: 'group', ariaLabel: 'Talk', hidden: true }, steering, element('div', { className: 'extras' }, walk, add, slides, ask, present));
  byId('main').append(root);

  /** @type {(trace?: string) => void} */
  const listQuestions = onChange(() => {
    const questions = questionsFor(session.scene ? laneTitles(session.scene.hello) : []);
    ask.replaceChildren(new Option('Ask the hall…', ''), ...questions.map(([label]) => new Option(label)));
    ask.onchange = () => {
      clicker.ask(questions[ask.selectedIndex - 1][1]);
      ask.selectedIndex = 0;
      ask.blur();
    };
  });

  return () => {
    const { talk, index, slide } = deck;
    const hosts = session.role === 'host';
    const steers = session.role !== 'follower' && Boolean(talk?.slides.length);
    show(root, !app.editor.locked && (hosts || hall.presenting || (talk !== null && session.role === 'alone')));
    show(steering, steers);
    show(add, session.role !== 'follower' && !hall.presenting);
    show(slides, session.role !== 'follower' && talk !== null);
    show(walk, !hosts && steers && slide?.question?.kind === 'walk');
    show(ask, hosts);
    if (hosts) listQuestions(session.scene?.hello.trace);
    const move = clicker.next;
    back.disabled = index < 1;
    next.disabled = !move;
    setText(next, move?.label ?? 'The end');
    setText(place, `${index < 0 ? '–' : index + 1} / ${talk?.slides.length ?? 0}`);
    const ahead = talk?.slides[index + 1]?.title;
    setText(coming, ahead ? `Coming: ${ahead}` : '');
    setText(present, hall.presenting ? 'Stop presenting' : 'Present');
  };
}
