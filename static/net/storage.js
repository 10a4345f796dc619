/**
 * A value that survives a reload. Where storage is refused, as in some frames, it lasts as long as
 * the page.
 * @param {string} name
 */
export function remembered(name) {
  const key = `mazecast:${name}`;
  /** @type {string | null} */
  let fallback = null;
  return {
    get() {
      try {
        return localStorage.getItem(key) ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** @param {string} value */
    set(value) {
      try {
        localStorage.setItem(key, value);
      } catch {
        fallback = value;
      }
    },
  };
}
