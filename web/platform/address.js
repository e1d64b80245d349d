// The page's address and history. Each screen that is opened is a visit, with a number.
//
// A dialog has an entry in the history, so that Back closes it. Closing it in any other way leaves
// that entry behind: the next screen takes its place, and Back steps over it.

export const address = () => location.hash.slice(1);

export let visit = 0;

let current = address();
/** The mark of the dialog's entry, while that is the present one. @type {number | undefined} */
let dialogEntry = history.state?.dialog;
let onVisit = () => {};

function arrive() {
  [current, dialogEntry] = [address(), history.state?.dialog];
  visit += 1;
  onVisit();
}

/** @param {() => void} visited @param {() => boolean} closeDialog says whether one was open */
export function followAddress(visited, closeDialog) {
  onVisit = visited;
  addEventListener("popstate", () => {
    if (dialogEntry && history.state?.under === dialogEntry) {
      dialogEntry = undefined;
      rename(current);
      if (!closeDialog()) history.back();
    } else if (address() === current) {
      dialogEntry = history.state?.dialog;
    } else {
      arrive();
    }
  });
  addEventListener("hashchange", () => address() === current || arrive());
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(link.getAttribute("href")?.slice(1) ?? "");
  });
}

/** @param {string} to */
export function go(to, replace = false) {
  if (replace || dialogEntry || to === current) history.replaceState(null, "", `#${to}`);
  else history.pushState(null, "", `#${to}`);
  arrive();
}

/** @param {string} to */
export function rename(to) {
  history.replaceState(history.state, "", `#${to}`);
  current = address();
}

export function addDialogEntry() {
  if (dialogEntry) return;
  dialogEntry = Date.now();
  history.replaceState({ under: dialogEntry }, "");
  history.pushState({ dialog: dialogEntry }, "");
}
