// The recipe: its main fields in the masthead, and the rest in the Maze sheet.

/** @import { App } from '../app.js' */
/** @import { Catalogue, Hello, MazeSpec, Option } from '../../model/types.js' */
import { afresh, generatorOf, PARTICULAR, refusalOf, withGenerator } from '../../model/recipe.js';
import { asRecipe, randomSeed, without } from '../../model/spec.js';
import { all, byId, onChange, setText } from '../dom.js';
import { offer, onFieldChange, showOptions, showValue, withField } from './options.js';
import { mountShapeForm, SHAPE_FIELDS } from './shape-form.js';

const MAIN_FIELDS = ['generator', 'width', 'height', 'seed'];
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

/** Makes a new maze from the recipe that the server has.
 * @typedef {(change: (maze: MazeSpec, hello: Hello, catalogue: Catalogue) => MazeSpec) => void} Remake */

/** @param {App} app */
export function mountMazeForm(app) {
  const { session, editor } = app;
  const recipe = byId('recipe', HTMLFormElement);

  /** @type {Remake} */
  const remake = (change) => {
    const { catalogue } = app;
    const hello = session.scene?.hello;
    if (catalogue && hello)
      editor.replace(({ maze }) => ({ maze: change(maze, hello, catalogue) }));
  };
  byId('reseed').onclick = () =>
    remake((maze, hello) => ({ ...afresh(maze, hello), seed: randomSeed() }));
  // A change may wait its turn, and by then the field may hold something else.
  onFieldChange(recipe, ({ name, value, type }) =>
    remake((maze, hello, catalogue) =>
      name === 'generator'
        ? withGenerator(catalogue, afresh(maze, hello), value)
        : withField(afresh(maze, hello), { name, value, type }),
    ),
  );
  onFieldChange(byId('maze-options', HTMLFormElement), ({ name, value, type }) =>
    remake((maze) => withField(without(asRecipe(maze), [RIVALS[name]]), { name, value, type })),
  );
  const showShape = mountShapeForm(app, remake);

  // Where the masthead has no room for the main fields, the sheet has them.
  const narrow = matchMedia('(max-width: 79.99rem)');
  const placeFields = () => byId(narrow.matches ? 'recipe-slot' : 'recipe-bar').append(recipe);
  narrow.addEventListener('change', placeFields);
  placeFields();

  /** @type {(catalogue: Catalogue, maze: MazeSpec, hello: Hello) => void} */
  const fill = onChange((catalogue, maze, hello) => {
    showMainFields(catalogue, { shape: hello.maze.shape, ...maze }, hello);
    showShape(catalogue, maze, hello);
    showOtherFields(catalogue, maze, hello);
  });
  return () => {
    const { spec, scene, status } = session;
    if (app.catalogue && spec && scene && status === 'live')
      fill(app.catalogue, spec.maze, scene.hello);
  };
}

/** @param {Catalogue} catalogue @param {MazeSpec} maze @param {Hello} hello */
function showMainFields(catalogue, maze, hello) {
  const generator = generatorOf(catalogue, maze);
  const [select, ...inputs] = /** @type {HTMLInputElement[]} */ (
    all('select, input', byId('recipe'))
  );
  const choices = catalogue.generators.map((other) => {
    const choice = offer(new Option('', other.name), other.title, refusalOf(other, maze));
    return Object.assign(choice, { title: (choice.disabled && other.shapes_reason) || '' });
  });
  select.replaceChildren(...(generator ? [] : [new Option('Your own maze', '')]), ...choices);
  select.value = generator?.name ?? '';
  /** @type {Record<string, unknown>} */
  const values = { width: hello.maze.width, height: hello.maze.height, seed: maze.seed };
  const round = hello.maze.shape === 'circle';
  for (const input of inputs) {
    showValue(input, values[input.name]);
    input.disabled = !generator || (round && input.name === 'width');
    if (input.name === 'height' && input.previousElementSibling)
      setText(input.previousElementSibling, round ? 'Rings' : 'Height');
  }
  setText(
    byId('generator-summary'),
    generator?.summary ?? 'A stored maze. These options add to it.',
  );
}

/** @param {Catalogue} catalogue @param {MazeSpec} maze @param {Hello} hello */
function showOtherFields(catalogue, maze, { maze: { moves, shape } }) {
  const elsewhere = [...MAIN_FIELDS, ...PARTICULAR, ...SHAPE_FIELDS, 'moves'];
  const shared = catalogue.recipe_options.filter(({ name }) => !elsewhere.includes(name));
  const own = generatorOf(catalogue, maze)?.options ?? [];
  showOptions(byId('maze-options'), [...own, ...shared, MOVES], { ...maze, moves }, !shape);
}
