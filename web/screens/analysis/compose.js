// Composing an açmaz: its title, the solution, the engine's verdict and the link to send.

import { html, nothing } from "lit-html";
import { t } from "../../i18n.js";
import { button } from "../../ui/buttons.js";
import { control } from "../../ui/control.js";
import { openDialog } from "../../ui/dialog.js";
import { stepWithArrowKeys } from "../../ui/keys.js";
import { board, gameLayout } from "../../ui/layout.js";
import { moveList } from "../../ui/moves.js";
import { remarkLine } from "../../ui/remark.js";
import { linkField } from "./share.js";

/** What was last drawn, for the dialog. @type {Py.ComposeView} */
let shown;

/** @param {Send<"compose">} send */
function openSend(send) {
  /** @param {Event} event */
  const typed = ({ target }) =>
    send({ type: "title", text: /** @type {HTMLInputElement} */ (target).value });
  const { title, titleLimit } = shown;
  openDialog(() => ({
    title: t("acmaz.send"),
    body: html`<div class="study-dialog">
      <label>${t("acmaz.name")}
        <input dir="auto" maxlength=${titleLimit} .value=${title} @input=${typed}>
      </label>
      ${shown.link ? linkField(t("acmaz.link"), shown.link) : nothing}
      <p class="note">${t("acmaz.link_note")}</p>
    </div>`,
  }));
}

/** @type {Template<"compose">} */
export function compose(view, send) {
  shown = view;
  /** @param {number} ply */
  const onPick = (ply) => send({ type: "go_to", ply });
  stepWithArrowKeys(".compose", (by) => onPick(view.ply + by));
  /** @param {string} label @param {"previous" | "next"} icon @param {number} by @param {boolean} can */
  const step = (label, icon, by, can) =>
    button(label, () => onPick(view.ply + by), { icon, bare: true, repeats: true, disabled: !can });
  return gameLayout({
    kind: "puzzle compose",
    title: t("acmaz.compose"),
    board: board(view.board, send),
    bottom:
      view.progress === null
        ? nothing
        : html`<progress aria-label=${t("acmaz.checking")} value=${view.progress}></progress>`,
    status: remarkLine(view, send),
    panel: html`<div class="solution" dir="ltr">
      ${step(t("analysis.back"), "previous", -1, view.ply > 0)}
      ${moveList(view.moves, { current: view.ply, onPick })}
      ${step(t("analysis.next"), "next", 1, view.ply < view.moves.written.length)}
    </div>`,
    controls: [
      view.controls.map((each) => control(each, send)),
      button(t("analysis.send"), () => openSend(send), {
        icon: "share",
        primary: true,
        disabled: !view.link,
      }),
    ],
  });
}
