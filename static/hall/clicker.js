/** @import { App } from '../ui/app.js' */
/** @import { Deck } from './deck.js' */
/** @import { Question, Round } from './types.js' */

/** @typedef {{label: string, act: () => Promise<unknown>}} Move */

/** What a host does, in order, with one button: show a slide, ask its question, reveal, go on. */
export class Clicker {
  #app;
  #deck;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Rises for as long as the connection is down. */
  #outages = 0;
  /** A round whose slide has since been left or shown afresh, and may be asked again. @type {number | undefined} */
  #bygone;

  /** @param {App} app @param {Deck} deck */
  constructor(app, deck) {
    this.#app = app;
    this.#deck = deck;
    const { session, news } = app;
    let { slide } = news;
    session.addEventListener('change', () => {
      if (session.status === 'reconnecting') this.#outages++;
      // The host's other device may have turned the slide.
      if (news.slide !== slide && news.slide !== news.round?.slide) this.#bygone = news.round?.round;
      slide = news.slide;
    });
  }

  /** What `forward` would do now. @returns {Move | null} */
  get next() {
    const { session, news } = this.#app;
    const { talk, index } = this.#deck;
    const round = news.current;
    if (session.role === 'follower') return null;
    if (round?.open) return { label: 'Show the results', act: () => this.#close(round) };
    if (round) return this.#after(round);
    const question = this.#unasked;
    if (question) return { label: 'Ask the hall', act: () => this.#open(question) };
    return talk?.slides[index + 1] ? { label: 'Next slide', act: () => this.#advance(index + 1) } : null;
  }

  /** The slide's question, if the hall has yet to be asked it. */
  get #unasked() {
    const { session, news } = this.#app;
    const { round } = news;
    const asked = round?.slide === news.slide && round.trace === session.agreed?.trace && round.round !== this.#bygone;
    return session.role === 'host' && !asked && this.#deck.slide?.question;
  }

  /** @param {number} index */
  async #show(index) {
    const { news } = this.#app;
    this.#bygone = news.round?.round;
    const shown = await this.#deck.show(index);
    if (shown) await this.#heard(() => !news.current || news.current.round !== this.#bygone);
    return shown;
  }

  /** Its question opens at once, since the slide itself would give the answer away. @param {number} index */
  async #advance(index) {
    const question = (await this.#show(index)) && this.#unasked;
    if (question) await this.#open(question);
  }

  /** A press that was made before a question or its results appeared does not take them away. */
  forward() {
    const { news } = this.#app;
    const seen = news.current;
    return this.#inTurn(() => (!news.current || news.current === seen) && this.next?.act());
  }

  back() {
    return this.#inTurn(() => this.#show(Math.max(this.#deck.index - (this.#app.news.current ? 0 : 1), 0)));
  }

  /** @param {number} index */
  go(index) {
    return this.#inTurn(() => this.#show(index));
  }

  /** Shares the page first, if need be. @param {Question} question */
  ask(question) {
    return this.#inTurn(async () => {
      await this.#app.editor.share();
      await this.#app.session.settled();
      await this.#open(question);
    });
  }

  /** Any command takes the results off show. @param {Round} round @returns {Move} */
  #after({ kind, position }) {
    /** @param {object} playback */
    const command = (playback) => async () => {
      await this.#app.session.patch({ playback });
      await this.#heard(() => !this.#app.news.current);
    };
    if (kind === 'next-cell') return { label: 'Take the step', act: command({ position: position + 1 }) };
    if (kind === 'winner') return { label: 'Run the race', act: command({ paused: false }) };
    return { label: 'Go on', act: command({ paused: true }) };
  }

  /** @param {Question} question */
  async #open(question) {
    const { session, news } = this.#app;
    const { round } = await session.ask('rounds', { method: 'POST', body: question });
    await this.#heard(() => (news.round?.round ?? 0) >= round);
  }

  /** @param {Round} round */
  async #close({ round }) {
    const { session, news } = this.#app;
    await session.ask(`rounds/${round}`, { method: 'PATCH', body: { open: false } });
    await this.#heard(() => news.round?.round !== round || !news.round.open);
  }

  /** The next press depends on what the stream has said of this one. @param {() => boolean} condition */
  #heard(condition) {
    const { session } = this.#app;
    return session.until(() => condition() || session.role !== 'host' || session.status === 'failed');
  }

  /** Quick presses add up, but not in an outage, even one that is noticed only later: they would all
   * be obeyed at its end.
   * @param {() => unknown} act */
  #inTurn(act) {
    const { session } = this.#app;
    if (session.status === 'reconnecting') {
      session.report('Nothing was changed. The server cannot be reached.');
      return Promise.resolve();
    }
    // What was said of an earlier press must not stay on the projector.
    session.report('');
    const outages = this.#outages;
    return (this.#queue = this.#queue.then(() => outages === this.#outages && act()).catch((error) => session.report(error)));
  }
}
