// The recipe: its main fields in the masthead, and the rest in the Maze sheet.

/** @import { App } from '../app.js' */
/** @import { Catalogue, Hello, MazeSpec, Option } from '../../model/types.js' */
import { asRecipe, randomSeed, without } from '../../model/spec.js';
import { all, byId, onChange, setText } from '../dom.js';
import { onFieldChange, optionField, rebuild, withField } from './options.js';

const MAIN_FIELDS = ['generator', 'width', 'height', 'seed'];
/** These belong to one particular maze, and would spoil another. */
const PARTICULAR = ['id', 'base', 'edits', 'start', 'goals'];
/** Of each pair, a recipe takes one. @type {Record<string, string>} */
const RIVALS = { loot: 'loot_density', loot_density: 'loot' };
/** @type {Option} */
const MOVES = {
  name: 'moves',
  type: 'choice',
  choices: [4, 8],
  default: 4,
  summary: '8 allows diagonals.',
};

/** @param {Catalogue} catalogue @param {MazeSpec} maze */
const generatorOf = ({ generators }, maze) =>
  generators.find(({ name }) => name === maze.generator);

/** The recipe for a new maze like this one. @param {MazeSpec} maze @param {Hello} hello @returns {MazeSpec} */
function afresh(maze, { maze: { width, height } }) {
  return {
    generator: 'backtracker',
    width,
    height,
    seed: randomSeed(),
    ...without(maze, PARTICULAR),
  };
}

/** @param {App} app */
export function mountMazeForm(app) {
  const { session, editor } = app;
  const recipe = byId('recipe', HTMLFormElement);
  const options = byId('maze-options', HTMLFormElement);

  /** @param {(maze: MazeSpec, hello: Hello) => MazeSpec} change */
  const replace = (change) => {
    if (session.spec && session.scene)
      editor.replace({ maze: change(session.spec.maze, session.scene.hello) });
  };
  byId('reseed').onclick = () =>
    replace((maze, hello) => ({ ...afresh(maze, hello), seed: randomSeed() }));
  onFieldChange(recipe, (field) =>
    replace((maze, hello) => {
      const own =
        (field.name === 'generator' &&
          app.catalogue &&
          generatorOf(app.catalogue, maze)?.options) ||
        [];
      return withField(
        without(
          afresh(maze, hello),
          own.map(({ name }) => name),
        ),
        field,
      );
    }),
  );
  onFieldChange(options, (field) =>
    replace((maze) => withField(without(asRecipe(maze), [RIVALS[field.name]]), field)),
  );

  // Where the masthead has no room for the main fields, the sheet has them.
  const narrow = matchMedia('(max-width: 79.99rem)');
  const placeFields = () => byId(narrow.matches ? 'recipe-slot' : 'recipe-bar').append(recipe);
  narrow.addEventListener('change', placeFields);
  placeFields();

  const fill = onChange(fillForms);
  return () => {
    const { spec, scene, status } = session;
    if (app.catalogue && spec && scene && status === 'live')
      fill(app.catalogue, spec.maze, scene.hello);
  };
}

/** @param {Catalogue} catalogue @param {MazeSpec} maze @param {Hello} hello */
function fillForms(catalogue, maze, hello) {
  const generator = generatorOf(catalogue, maze);
  const [select, ...inputs] = /** @type {HTMLInputElement[]} */ (
    all('select, input', byId('recipe'))
  );
  const own = generator ? [] : [new Option('Your own maze', '')];
  select.replaceChildren(
    ...own,
    ...catalogue.generators.map(({ title, name }) => new Option(title, name)),
  );
  select.value = generator?.name ?? '';
  /** @type {Record<string, unknown>} */
  const values = { width: hello.maze.width, height: hello.maze.height, seed: maze.seed ?? '' };
  for (const input of inputs) {
    // The user may have gone on to the next field and be typing there.
    const typing = input === document.activeElement && input.value !== input.defaultValue;
    input.defaultValue = String(values[input.name]);
    if (!typing) input.value = input.defaultValue;
    input.disabled = !generator;
  }
  setText(
    byId('generator-summary'),
    generator?.summary ?? 'A stored maze. These options add to it.',
  );

  const shared = catalogue.recipe_options.filter(
    ({ name }) => ![...MAIN_FIELDS, ...PARTICULAR, 'moves'].includes(name),
  );
  const fields = [...(generator?.options ?? []), ...shared].map((option) =>
    optionField(option, maze[option.name]),
  );
  rebuild(byId('maze-options'), [...fields, optionField(MOVES, hello.maze.moves)]);
}
