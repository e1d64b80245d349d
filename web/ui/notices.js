// Passing notices, and announcements for screen readers.

const NOTICE_MS = 7000;
const ANNOUNCEMENTS_KEPT = 4;

export const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));
export const bannerHolder = /** @type {HTMLElement} */ (document.getElementById("banner"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));

/** @param {string} text */
const paragraph = (text) => Object.assign(document.createElement("p"), { textContent: text });

/** @param {string} text */
export function notify(text) {
  if ([...notices.children].some((shown) => shown.textContent === text)) return;
  const notice = notices.appendChild(paragraph(text));
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Appended, so that a quick reply does not cut off the move before it. @param {string} text */
export function announce(text) {
  announcer.append(paragraph(text));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
