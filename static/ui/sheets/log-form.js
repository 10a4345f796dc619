// "Check my search": a user's log becomes a lane.

/** @import { App } from '../app.js' */
import { closeDialogs, openDialog } from '../shell/dialogs.js';
import { byId, messageOf, setText } from '../dom.js';

const INFORMED = ['astar', 'greedy'];

/** @param {string} name */
const field = (name) =>
  /** @type {HTMLInputElement} */ (byId('log-form', HTMLFormElement).elements.namedItem(name));

/** Opens the form with a log in it, for the user to say what algorithm it is. @param {string} text */
export function offerLog(text) {
  openDialog('log-dialog');
  field('log').value = text;
}

/** @param {App} app */
export function mountLogForm(app) {
  const form = byId('log-form', HTMLFormElement);
  const problem = byId('log-problem');
  byId('log-dialog').addEventListener('open', () => {
    const astar = app.catalogue?.solvers.find(({ name }) => name === 'astar');
    const heuristics = astar?.options.find(({ name }) => name === 'heuristic')?.choices ?? [];
    const select = field('heuristic');
    if (select.childElementCount < 2) {
      select.replaceChildren(
        new Option('automatic', ''),
        ...heuristics.map((name) => new Option(String(name))),
      );
    }
    setText(problem, '');
  });
  field('algorithm').onchange = () => {
    const algorithm = field('algorithm').value;
    field('heuristic').disabled = !INFORMED.includes(algorithm);
    field('weight').disabled = algorithm !== 'astar';
  };

  form.onsubmit = async (event) => {
    event.preventDefault();
    const { weight, strict, ...rest } = Object.fromEntries(
      [...new FormData(form)].filter(([, value]) => value !== ''),
    );
    try {
      await app.editor.addLog({
        name: 'log',
        ...rest,
        ...(strict ? { strict: true } : {}),
        ...(weight ? { weight: Number(weight) } : {}),
      });
      closeDialogs();
      const position = app.session.scene?.hello.lanes[0].check?.position;
      if (position !== undefined) app.player.seek(position);
    } catch (error) {
      setText(problem, messageOf(error));
    }
  };
}
