// A laptop that is steered from a phone gets no input of its own, and would blank the projector.

/** Keeps the screen on while it is wanted, where the browser allows that. @returns {(wanted: boolean) => void} */
export function screenKeeper() {
  let wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const renew = () => {
    lock?.then((held) => held?.release());
    lock = wanted && !document.hidden ? navigator.wakeLock?.request('screen').catch(() => null) : undefined;
  };
  // The browser lets go whenever the page is hidden.
  document.addEventListener('visibilitychange', renew);
  return (on) => {
    wanted = on;
    renew();
  };
}
