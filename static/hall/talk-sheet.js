// The sheet in which a talk is built, saved and opened.

/** @import { Hall } from './hall.js' */
/** @import { Slide, Talk } from './types.js' */
import { element, icon, messageOf, onChange, setText } from '../ui/dom.js';
import { closeDialogs, openDialog } from '../ui/shell/dialogs.js';
import { moved, spliced } from './lists.js';
import { questionsFor } from './talk-bar.js';

/** @param {string} name @param {HTMLElement} control */
const field = (name, control) => element('label', {}, element('span', {}, name), control);

export class TalkSheet {
  #hall;
  #title = element('input', { maxLength: 200, placeholder: 'Untitled talk' });
  #list = element('ol', { id: 'slides' });
  #problem = element('p', { className: 'problem', role: 'alert' });
  #dialog = element('dialog', { id: 'talk-dialog', className: 'sheet', ariaLabel: 'Talk' });
  /** The talk as the list shows it. Typing changes both, and must not rebuild the list. @type {Talk | null} */
  #listed = null;

  /** @param {Hall} hall */
  constructor(hall) {
    this.#hall = hall;
    this.#title.oninput = () => this.#edit({ title: this.#title.value });
    const close = element('button', { className: 'icon', ariaLabel: 'Close', onclick: closeDialogs }, icon('close'));
    this.#dialog.append(
      element('header', {}, element('h2', {}, 'Talk'), close),
      field('Title', this.#title),
      this.#list,
      this.#problem,
      element('div', { className: 'row' },
        this.#button('Add this as a slide', () => this.addSlide(), 'primary'),
        this.#button('Save as a file', () => this.#save()),
        this.#button('Put away', () => (closeDialogs(), hall.deck.close())),
      ),
    );
    document.body.append(this.#dialog);
  }

  open() {
    this.#listed = null;
    this.render();
    openDialog(this.#dialog.id);
  }

  /** A field's text counts once it is left, and a reload does not leave it. */
  takeTyping() {
    const { activeElement: typing } = document;
    if (typing?.matches('#slides :is(input, textarea)')) typing.dispatchEvent(new Event('change'));
  }

  /** Puts what is on show after the current slide. */
  addSlide() {
    const { deck } = this.#hall;
    return this.#attempt(async () => {
      const { slide, mazes } = await deck.capture();
      const slides = deck.talk?.slides ?? [];
      const index = deck.slide ? deck.index + 1 : slides.length;
      deck.edit({ mazes, slides: spliced(slides, index, 0, slide) }, index);
      this.open();
      this.#list.querySelector('input')?.focus();
    });
  }

  render() {
    const { talk, index } = this.#hall.deck;
    this.#fill(talk === this.#listed ? this.#filled : (this.#filled = {}), index);
  }

  #filled = {};

  /** @type {(version: object, index: number) => void} */
  #fill = onChange((_version, current) => {
    const talk = (this.#listed = this.#hall.deck.talk);
    const focused = this.#list.contains(document.activeElement) && document.activeElement?.ariaLabel;
    this.#title.value = talk?.title ?? '';
    this.#list.replaceChildren(...(talk?.slides ?? []).map((slide, index) => this.#row(slide, index, index === current)));
    this.#list.children[current]?.scrollIntoView({ block: 'nearest' });
    if (focused) this.#list.querySelector(/** @type {'button'} */ (`.current [aria-label="${focused}"]`))?.focus();
  });

  /** @param {Slide} slide @param {number} index @param {boolean} current */
  #row(slide, index, current) {
    const name = element('span', {}, slide.title || slide.caption || this.#solverTitles(slide).join(', '));
    const show = element('button', { className: 'slide-name', onclick: () => this.#hall.clicker.go(index) },
      element('b', {}, String(index + 1)), name, element('small', {}, slide.question ? 'Question' : ''));
    return element('li', { className: current ? 'current' : '' }, show, ...(current ? [this.#form(slide, index, name)] : []));
  }

  /** @param {Slide} slide */
  #solverTitles({ solvers }) {
    const known = this.#hall.app.catalogue?.solvers ?? [];
    return solvers.map(({ name, title }) => title ?? known.find((solver) => solver.name === name)?.title ?? name);
  }

  /** @param {Slide} slide @param {number} index @param {HTMLElement} name */
  #form(slide, index, name) {
    const { deck } = this.#hall;
    const slides = () => deck.talk?.slides ?? [];
    /** @param {Partial<Slide>} change */
    const change = (change) => this.#edit({ slides: spliced(slides(), index, 1, { ...slides()[index], ...change }) });
    const title = element('input', { value: slide.title ?? '', maxLength: 100 });
    const caption = element('textarea', { value: slide.caption ?? '', maxLength: 400, rows: 3 });
    title.oninput = () => setText(name, title.value);
    title.onchange = caption.onchange = () => change({ title: title.value, caption: caption.value });

    const questions = questionsFor(this.#solverTitles(slide));
    const question = element('select', {}, new Option('None'), ...questions.map(([label]) => new Option(label)));
    const { kind, lane = 0, fog = false } = slide.question ?? {};
    question.selectedIndex = 1 + questions.findIndex(([, each]) => each.kind === kind && (each.lane ?? 0) === lane && (each.fog ?? false) === fog);
    question.onchange = () => change({ question: questions[question.selectedIndex - 1]?.[1] });
    const start = element('select', {}, new Option('Paused'), new Option('Playing'));
    start.selectedIndex = Number(slide.paused === false);
    start.onchange = () => change({ paused: start.selectedIndex === 0 });

    const retake = async () => {
      const { slide: shown, mazes } = await deck.capture();
      deck.edit({ mazes, slides: spliced(slides(), index, 1, { ...slides()[index], ...shown }) });
    };
    /** @param {string} label @param {string} sign @param {number} to */
    const mover = (label, sign, to) =>
      Object.assign(this.#button(sign, () => deck.edit({ slides: moved(slides(), index, to) }, to), 'icon outlined'), { ariaLabel: label, title: label, disabled: !slides()[to] });
    const remove = () => confirm(`Delete slide ${index + 1}?`) && deck.edit({ slides: spliced(slides(), index, 1) }, -1);
    return element('div', { className: 'stack' },
      field('Slide title', title),
      field('Caption', caption),
      element('div', { className: 'fields' }, field('Question', question), field('Opens', start)),
      element('div', { className: 'row' }, mover('Move up', '↑', index - 1), mover('Move down', '↓', index + 1),
        this.#button('Use what is on show', retake), this.#button('Delete', remove)),
    );
  }

  /** For a change that the fields show already. @param {Partial<Talk>} change */
  #edit(change) {
    this.#attempt(() => {
      this.#hall.deck.edit(change);
      this.#listed = this.#hall.deck.talk;
    });
  }

  #save() {
    const { talk } = this.#hall.deck;
    const href = URL.createObjectURL(new Blob([`${JSON.stringify(talk, null, 1)}\n`], { type: 'application/json' }));
    element('a', { href, download: `${talk?.title || 'talk'}.json` }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {string} label @param {() => unknown} act */
  #button(label, act, className = 'outlined') {
    return element('button', { className, onclick: () => this.#attempt(act) }, label);
  }

  /** @param {() => unknown} act */
  async #attempt(act) {
    setText(this.#problem, '');
    try {
      await act();
    } catch (error) {
      if (this.#dialog.open) setText(this.#problem, messageOf(error));
      else this.#hall.app.session.report(error);
    }
  }
}
