// The shape of the cells and the mask, at the top of the Maze sheet.

/** @import { App } from '../app.js' */
/** @import { Catalogue, Hello, MazeSpec } from '../../model/types.js' */
/** @import { Remake } from './maze-form.js' */
import { label } from '../../model/format.js';
import { Lattice } from '../../model/lattice.js';
import { afresh, buildable, generatorOf, withShape } from '../../model/recipe.js';
import { without } from '../../model/spec.js';
import { call } from '../../net/api.js';
import { byId, element, messageOf, setText, show } from '../dom.js';
import { onFieldChange } from './options.js';

export const SHAPE_FIELDS = ['shape', 'mask', 'mask_inside'];
const SHAPES = { square: 'Squares', hex: 'Hexagons', triangle: 'Triangles', circle: 'Circle' };
const FIGURES = ['disc', 'ring', 'diamond', 'heart', 'star'];
const LONGEST_WORD = 24;
/** In cells. Smaller letters would not be legible. */
const LETTER_HEIGHT = 22;

/** @param {string} name @param {string[][]} choices each a value and its title */
const select = (name, choices) =>
  element('select', { name }, ...choices.map(([value, title]) => new Option(title, value)));
/** @param {string} title @param {HTMLElement} control */
const field = (title, control) => element('label', {}, element('span', {}, title), control);

/** @param {App} app @param {Remake} remake */
export function mountShapeForm(app, remake) {
  const { session } = app;
  const shape = select('shape', Object.entries(SHAPES));
  const mask = select('mask', [['', 'None'], ...FIGURES.map((name) => [name, label(name)])]);
  const ownMask = new Option('Your own');
  const inside = select('mask_inside', [
    ['auto', 'The figure'],
    ['dark', 'The dark part'],
    ['light', 'The light part'],
  ]);
  const insideField = field('The maze fills', inside);
  const word = element('input', {
    name: 'word',
    maxLength: LONGEST_WORD,
    autocomplete: 'off',
    placeholder: 'Type a word',
  });
  const chooser = element('input', { type: 'file', id: 'mask-file', hidden: true });
  const choose = element(
    'button',
    { type: 'button', className: 'outlined', onclick: () => chooser.click() },
    'Choose or drop one',
  );
  const note = element('p', { id: 'shape-note', className: 'muted' });
  const form = element(
    'form',
    { id: 'shape-form', className: 'fields' },
    field('Shape', shape),
    field('Mask', mask),
    field('Mask from a word', word),
    field('Mask from a picture', choose),
    insideField,
  );
  byId('maze-options').before(form, note, chooser);

  /** @param {(maze: MazeSpec, extent: Lattice['extent']) => MazeSpec} change */
  const reshape = (change) =>
    remake((maze, hello, catalogue) =>
      buildable(catalogue, change(afresh(maze, hello), new Lattice(hello.maze).extent)),
    );

  /** @param {File | string} source a picture, a maze or a word */
  async function useAsMask(source) {
    const isWord = typeof source === 'string';
    try {
      const { stencilOf } = await app.later();
      const body = await stencilOf(source);
      const stored = await session.awaiting('changes', call('mazes', { method: 'POST', body }));
      reshape((maze, extent) => {
        // The mask is stretched over the drawing, so the drawing takes its proportions.
        const aspect = stored.width / stored.height;
        const height = isWord ? LETTER_HEIGHT : Math.sqrt((extent.width * extent.height) / aspect);
        const masked = { ...maze, mask: stored.id, mask_inside: isWord ? 'dark' : 'auto' };
        return withShape(masked, maze.shape ?? 'square', { width: height * aspect, height });
      });
    } catch (error) {
      session.report(
        `${isWord ? 'The word' : source.name} did not become a mask. ${messageOf(error)}`,
      );
    }
  }

  onFieldChange(form, ({ name, value }) => {
    if (name === 'shape') reshape((maze, extent) => withShape(maze, value, extent));
    else if (name === 'mask_inside') reshape((maze) => ({ ...maze, mask_inside: value }));
    else if (name === 'word' && value.trim()) useAsMask(value.trim());
    else
      reshape((maze) => ({
        ...without(maze, ['mask', 'mask_inside']),
        ...(name === 'mask' && value ? { mask: value } : {}),
      }));
  });
  chooser.onchange = () => {
    if (chooser.files?.[0]) useAsMask(chooser.files[0]);
    chooser.value = '';
  };
  takeDrops(useAsMask);

  /** @param {Catalogue} catalogue @param {MazeSpec} maze @param {Hello} hello */
  return (catalogue, maze, hello) => {
    const isOwn = Boolean(maze.mask) && !FIGURES.includes(maze.mask);
    ownMask.value = maze.mask ?? '';
    if (isOwn) mask.append(ownMask);
    else ownMask.remove();
    shape.value = hello.maze.shape ?? 'square';
    mask.value = maze.mask ?? '';
    inside.value = maze.mask_inside ?? 'auto';
    show(insideField, isOwn);
    setText(note, noteOn(catalogue, maze));
    show(note, note.textContent !== '');
  };
}

/** What choosing a shape or a mask would also change. @param {Catalogue} catalogue @param {MazeSpec} maze */
function noteOn(catalogue, maze) {
  const generator = generatorOf(catalogue, maze);
  if (!generator) return 'A shape or a mask makes a new maze in place of this one.';
  if (!generator.shapes_reason) return '';
  const choice = generator.masks ? 'Another shape' : 'Another shape, or a mask,';
  return `${generator.title} builds squares only: ${generator.shapes_reason}. ${choice} changes the generator.`;
}

/** A file dropped on the sheet, or on this part of the page's hint, is a mask and not a maze.
 * @param {(file: File) => void} take */
function takeDrops(take) {
  const zone = element('div', { id: 'mask-drop' }, 'Drop it here to use it as a mask');
  byId('drop-hint').append(zone);
  for (const target of [zone, byId('maze-dialog')]) {
    target.addEventListener('drop', (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      show(byId('drop-hint'), false);
      take(file);
    });
  }
}
