/**
 * A value that survives a reload. Where storage is refused or full, as in some frames, it lasts as
 * long as the page.
 * @param {string} name @param {'localStorage' | 'sessionStorage'} place the second is one tab's
 */
export function remembered(name, place = 'localStorage') {
  const key = `mazecast:${name}`;
  /** @type {string | null} */
  let fallback = null;
  return {
    get() {
      try {
        return fallback ?? globalThis[place].getItem(key);
      } catch {
        return null;
      }
    },
    /** @param {string} value @returns {boolean} whether it will survive */
    set(value) {
      try {
        globalThis[place].setItem(key, value);
        fallback = null;
      } catch {
        fallback = value;
      }
      return fallback === null;
    },
  };
}
