// The playback buttons, the timeline and the speed.

/** @import { App } from '../app.js' */
/** @import { Hello } from '../../model/types.js' */
import { label, number, percent } from '../../model/format.js';
import { byId, element, icon, onChange, setAttribute, setText, show } from '../dom.js';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** @param {App} app */
export function mountTransport({ player, session }) {
  const position = byId('position', HTMLInputElement);
  const speed = byId('speed', HTMLInputElement);
  byId('play').onclick = () => player.toggle();
  byId('to-start').onclick = () => player.seek(0);
  byId('to-end').onclick = () => player.seek(player.stepCount);
  byId('to-solve').onclick = () => player.skipToSolve();
  byId('step-back').onclick = () => player.step(-1);
  byId('step-forward').onclick = () => player.step(1);
  position.oninput = () => player.seek(position.valueAsNumber);
  // The slider is logarithmic, from one step a second to all of them.
  speed.oninput = () => player.setSpeed(player.stepCount ** (speed.valueAsNumber / 100));

  const showButton = onChange((/** @type {string} */ name) => {
    const button = byId('play');
    button.replaceChildren(icon(name));
    button.title = button.ariaLabel = label(name);
  });
  const showPhases = onChange(drawPhases);
  const seeking = element('p', { id: 'seeking', role: 'status', hidden: true });
  byId('panes').after(seeking);

  return () => {
    const hello = session.scene?.hello;
    if (!hello) return;
    const at = player.position;
    const count = hello.step_count;
    showPhases(hello);
    showButton(player.playing ? 'pause' : at >= count ? 'replay' : 'play');
    position.valueAsNumber = at;
    const sought = soughtBy(player, session);
    show(seeking, sought !== null);
    setAttribute(byId('stage'), 'aria-busy', sought !== null);
    const share = session.progress === null ? '' : ` ${percent(session.progress)}`;
    if (sought !== null) setText(seeking, `Going to step ${number(sought)}…${share}`);
    setText(byId('step-count'), `${number(at)} / ${number(count)}`);
    hello.phases.forEach(({ from, to }, index) => {
      const played = Math.min(Math.max((at - from) / (to - from), 0), 1);
      const bar = /** @type {HTMLElement} */ (byId('phases').children[index]);
      bar.style.setProperty('--played', `${played * 100}%`);
    });
    const perSecond = session.clock.speed;
    const slid = Math.round(count ** (speed.valueAsNumber / 100));
    if (slid !== perSecond) speed.valueAsNumber = (100 * Math.log(perSecond)) / Math.log(count + 1);
    setText(byId('speed-text'), `${compact.format(perSecond)} step${perSecond === 1 ? '' : 's'}/s`);
    setAttribute(speed, 'aria-valuetext', `${number(perSecond)} steps a second`);
  };
}

/** The step that we or the host have asked for, while another is still on show.
 * @param {App['player']} player @param {App['session']} session */
function soughtBy(player, { scene, status, clock, replica, progress }) {
  if (status !== 'live') return null;
  if (player.position !== scene?.state.position) return player.position;
  const { paused, position } = clock.confirmed;
  const awaited =
    paused && (progress !== null || (!replica.lingering && position !== replica.journal?.end));
  return awaited && position !== scene.state.position && clock.paused ? position : null;
}

/** @param {Hello} hello */
function drawPhases({ phases, step_count: count }) {
  byId('position', HTMLInputElement).max = String(count);
  // Room for the largest count, so that the timeline keeps its length.
  byId('step-count').style.width = `${2 * number(count).length + 2}ch`;
  byId('phases').replaceChildren(
    ...phases.map(({ name, from, to }) => {
      const bar = element('span', {}, element('i', {}, label(name)));
      bar.style.flexGrow = String(to - from);
      return bar;
    }),
  );
}
