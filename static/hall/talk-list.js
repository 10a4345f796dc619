// The Lessons sheet: the lessons, the talk that comes with the page, and one's own.

/** @import { Hall } from './hall.js' */
/** @import { Talk } from './types.js' */
import { counted } from '../model/format.js';
import { byId, element, icon, messageOf, setText } from '../ui/dom.js';
import { keepTalk, ownTalks, shippedTalk } from './library.js';

/** @param {string} kicker @param {string} title @param {string} text @param {() => unknown} onclick */
const card = (kicker, title, text, onclick) =>
  element('li', {}, element('button', { onclick }, element('small', {}, kicker), element('strong', {}, title), element('span', { className: 'muted' }, text)));

/** @param {Talk} talk */
const sizeOf = ({ slides }) => `${counted(slides.length, 'slide')}, ${counted(slides.filter(({ question }) => question).length, 'question')}`;

/** @param {Hall} hall */
export async function listTalks(hall) {
  const problem = byId('talks-problem');
  /** @param {unknown} error */
  const complain = (error) => setText(problem, messageOf(error));
  setText(problem, '');
  const file = byId('talk-file', HTMLInputElement);
  byId('open-talk').onclick = () => file.click();
  file.onchange = async () => {
    if (file.files?.[0]) await hall.openFile(file.files[0]).catch(complain);
    file.value = '';
  };
  byId('new-talk').onclick = async () => {
    if (await hall.start({ slides: [] })) await hall.sheet.addSlide();
  };

  const own = Object.entries(ownTalks()).map(([id, talk]) => {
    const title = talk.title || 'Untitled talk';
    const item = card('Yours, kept in this browser', title, sizeOf(talk), () => hall.start(talk));
    const forget = () => {
      if (!confirm(`Delete “${title}” from this browser?`)) return;
      keepTalk(id, undefined);
      item.remove();
    };
    item.append(element('button', { className: 'icon forget', ariaLabel: `Delete ${title}`, onclick: forget }, icon('close')));
    return item;
  });
  byId('talks').replaceChildren(...own);

  try {
    const [lessons, search] = await Promise.all([shippedTalk('lessons'), shippedTalk('search')]);
    const known = hall.app.catalogue?.solvers ?? [];
    byId('lessons').replaceChildren(
      ...lessons.slides.map(({ title = '', caption = '', solvers }, index) => {
        const cast = new Set(solvers.map(({ name }) => known.find((solver) => solver.name === name)?.title ?? name));
        return card([...cast].join(' and '), title, caption, () => hall.start(lessons, index));
      }),
    );
    byId('talks').replaceChildren(card('A whole lecture', search.title ?? '', sizeOf(search), () => hall.start(search)), ...own);
  } catch (error) {
    complain(error);
  }
}
