// The server decodes only PNG, and the browser nearly anything.

/** iOS allows no larger canvas. */
const MOST_PIXELS = 16_000_000;
const PICTURE_NAME = /\.(jpe?g|jfif|gif|bmp|webp|avif|heic|tiff?|ico)$/i;
const SIGNATURE = /^(\xff\xd8\xff|GIF8[79]a|BM[^]{4}\0{4}|RIFF[^]{4}WEBP)/;

/** A PNG of the picture; anything else as it is. @param {File} file @returns {Promise<Blob>} */
export async function asPng(file) {
  const head = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  const picture =
    SIGNATURE.test(head) || PICTURE_NAME.test(file.name) || file.type.startsWith('image/');
  if (!picture || head.startsWith('\x89PNG')) return file;
  // The server names what the browser cannot open.
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return file;
  const scale = Math.min(Math.sqrt(MOST_PIXELS / (image.width * image.height)), 1);
  const canvas = document.createElement('canvas');
  canvas.width = Math.floor(image.width * scale);
  canvas.height = Math.floor(image.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return new Promise((resolve) => canvas.toBlob((png) => resolve(png ?? file)));
}
