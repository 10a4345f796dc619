// Makes a mask of a word, or of any picture that the browser can read. The server takes it as a map
// whose blocked cells are the dark pixels.

/** In pixels, along the longer side. */
const LARGEST = 400;
const FONT = '900 100px system-ui, sans-serif';

/** @param {number} width @param {number} height */
function blank(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/** @param {string} word */
function drawWord(word) {
  const box = Object.assign(blank(1, 1), { font: FONT }).measureText(word);
  const { actualBoundingBoxLeft: left, actualBoundingBoxAscent: top } = box;
  const [width, height] = [left + box.actualBoundingBoxRight, top + box.actualBoundingBoxDescent];
  if (!(width > 0 && height > 0)) throw new Error('It has nothing to draw.');
  // A dash or a full stop is no taller than a letter would be.
  const tall = Math.max(height, 60);
  const context = blank(Math.ceil(width) + 4, Math.ceil(tall) + 4);
  context.font = FONT;
  context.fillText(word, left + 2, top + 2 + (tall - height) / 2);
  return context;
}

/** @param {File} file */
async function drawPicture(file) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error('This browser cannot read it. Save it as PNG or JPEG.');
  });
  const scale = Math.min(LARGEST / Math.max(picture.width, picture.height), 1);
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const context = blank(width, height);
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return context;
}

/** For each pixel. Where there is transparency, the figure is all that is opaque, whatever its colour.
 * @param {ImageData} image */
function darkPixels({ data }) {
  const pixels = Array.from({ length: data.length / 4 }, (_, pixel) => 4 * pixel);
  const opaque = pixels.map((at) => data[at + 3] >= 128);
  if (opaque.filter(Boolean).length < 0.97 * opaque.length) return opaque;
  const light = pixels.map((at, pixel) =>
    opaque[pixel] ? 0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2] : 255,
  );
  // Midway between the extremes, so that yellow on white is a figure too.
  const middle =
    (light.reduce((a, b) => Math.min(a, b)) + light.reduce((a, b) => Math.max(a, b))) / 2;
  return light.map((value) => value < middle);
}

/** @param {File | string} source a file that is no picture is left for the server to read as a maze
 * @returns {Promise<Blob>} */
export async function stencilOf(source) {
  if (typeof source !== 'string' && !source.type.startsWith('image/')) return source;
  const context = typeof source === 'string' ? drawWord(source) : await drawPicture(source);
  const { width, height } = context.canvas;
  const dark = darkPixels(context.getImageData(0, 0, width, height));
  if (!dark.includes(true)) throw new Error('It is blank.');
  const rows = Array.from({ length: height }, (_, y) =>
    dark
      .slice(y * width, (y + 1) * width)
      .map((isDark) => (isDark ? '@' : '.'))
      .join(''),
  );
  return new Blob([`type octile\nheight ${height}\nwidth ${width}\nmap\n${rows.join('\n')}\n`]);
}
