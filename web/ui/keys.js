// Keyboard shortcuts of the screen that is showing.

/** @type {{selector: string, actions: Record<string, () => void>} | undefined} */
let latest;

/**
 * Call this at each render. It holds for as long as something matches `selector`.
 * @param {string} selector @param {Record<string, () => void>} actions by the name of the key
 */
export function bindKeys(selector, actions) {
  latest = { selector, actions };
}

/** @param {string} selector @param {(by: number) => void} step */
export function stepWithArrowKeys(selector, step) {
  bindKeys(selector, { ArrowLeft: () => step(-1), ArrowRight: () => step(1) });
}

addEventListener("keydown", (event) => {
  if (!latest || !document.querySelector(latest.selector)) return;
  const action = latest.actions[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  const isTyping = event.target instanceof Element && event.target.matches("input[type=text]");
  if (!action || modified || isTyping || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
});
