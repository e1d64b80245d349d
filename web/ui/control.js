// A control that Python describes: a button, a link, or a question in a dialog.

import { html } from "lit-html";
import { say, t } from "../i18n.js";
import { button, link } from "./buttons.js";
import { closeDialog, openDialog } from "./dialog.js";

/** @typedef {(event: {type: "press", name: string}) => void} Press */

/** @param {Py.Text} question @param {Py.ControlView[]} answers @param {Press} send */
function ask(question, answers, send) {
  /** @type {Press} */
  const answer = (event) => {
    closeDialog();
    send(event);
  };
  openDialog(() => ({
    title: say(question),
    body: html`<div class="row end">
      ${button(t("common.cancel"), closeDialog)} ${answers.map((each) => control(each, answer))}
    </div>`,
  }));
}

/** @param {Py.ControlView} view @param {Press} send @returns {unknown} */
export function control({ name, label, address, question, answers, enabled, ...look }, send) {
  if (address !== null) return link(say(label), `#${address}`, look);
  const press = question ? () => ask(question, answers, send) : () => send({ type: "press", name });
  return button(say(label), press, { ...look, disabled: !enabled });
}
