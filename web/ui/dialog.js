// One modal dialog at a time, on the browser's own <dialog>.

import { html, nothing, render } from "lit-html";
import { t } from "../i18n.js";
import { addDialogEntry } from "../platform/address.js";
import { button } from "./buttons.js";
import { bannerHolder, notices } from "./notices.js";

/** @typedef {{title: string, body: unknown, wide?: boolean}} Content */

const holder = /** @type {HTMLElement} */ (document.getElementById("dialogs"));

/** @type {(() => Content) | null} */
let content = null;

const element = () => holder.querySelector("dialog");

/** @param {() => Content} describe called again whenever the page is redrawn */
export function openDialog(describe) {
  content = describe;
  redrawDialog();
  if (!element()?.open) element()?.showModal();
  element()?.append(notices, bannerHolder); // nothing outside a modal dialog can be seen or heard
  addDialogEntry();
}

/** @returns {boolean} whether one was open */
export function closeDialog() {
  if (!content) return false;
  holder.after(notices);
  document.body.prepend(bannerHolder);
  element()?.close();
  content = null;
  render(nothing, holder);
  return true;
}

/** A handler for a button that is done with its dialog. @param {() => unknown} action */
export const closing = (action) => () => {
  closeDialog();
  action();
};

export function redrawDialog() {
  if (!content) return;
  const { title, body, wide } = content();
  /** @param {Event} event */
  const closeIfOutside = (event) => event.target === element() && closeDialog();
  render(
    html`<dialog class=${wide ? "wide" : nothing} aria-labelledby="dialog-title"
        @cancel=${closeDialog} @click=${closeIfOutside}>
      <div class="dialog-head">
        <h2 id="dialog-title">${title}</h2>
        ${button(t("common.close"), closeDialog, { icon: "close", bare: true })}
      </div>
      <div class="dialog-body">${body}</div>
    </dialog>`,
    holder,
  );
}
