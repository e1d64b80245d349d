// Keeps the screen on. Browsers drop the lock whenever the page is hidden, so it is taken again.

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function update() {
  lock?.then((held) => held?.release());
  // A phone that is saving its battery may refuse.
  lock =
    wanted && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

document.addEventListener("visibilitychange", update);

/** @satisfies {Partial<Py.Effects>} */
export const wakeLockEffects = {
  keep_awake({ on }) {
    wanted = on;
    update();
  },
};
