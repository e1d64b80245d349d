// What goes on around a live game: phrases, one's name, watchers, the next clock and moving a seat.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say, t } from "../../i18n.js";
import { button } from "../../ui/buttons.js";
import { control } from "../../ui/control.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { addressOf } from "../../ui/share.js";
import { ownNameField, termsFields } from "./fields.js";
import { linkField, qrCode, sendButtons } from "./link.js";

/** An open dialog follows the game. @type {{table: Py.TableView, send: Send<"game">}} */
let latest;

/** @param {"muted" | "public" | "door"} choice @param {string} label @param {boolean} on */
function toggle(choice, label, on) {
  const change = () => latest.send({ type: "choose", choice, value: on ? "" : "on" });
  return html`<label class="setting">${label}
    <input type="checkbox" .checked=${live(on)} @change=${change}></label>`;
}

/** @param {string} label @param {string} fragment */
const shared = (label, fragment) => html`${linkField(label, addressOf(fragment))}
  <div class="row">${sendButtons(addressOf(fragment))}</div>`;

/** @param {string} title @param {unknown} content */
const part = (title, content) =>
  html`<details name="table"><summary>${title}</summary><div>${content}</div></details>`;

function phrases() {
  const { table, send } = latest;
  /** @type {import("../../ui/control.js").Press} */
  const sayAndClose = (event) => {
    closeDialog();
    send(event);
  };
  return {
    title: t("phrase.title"),
    body: html`<div class="phrases">${table.phrases.map((each) => control(each, sayAndClose))}</div>
      ${toggle("muted", t("phrase.mute"), table.muted)}`,
  };
}

/** @param {Py.TableView} table */
const watching = ({ name, watchLink, doorOpen }) => html`
  ${doorOpen === null ? nothing : toggle("door", t("watch.door"), doorOpen)}
  ${name ? toggle("public", t("watch.show_name"), name.public) : nothing}
  ${watchLink ? html`<p class="note">${t("watch.link_note")}</p>${shared(t("watch.link"), watchLink)}` : nothing}`;

/** @param {string} seatLink */
const moving = (seatLink) => html`<p class="note">${t("seat.note")}</p>
  ${qrCode(addressOf(seatLink), t("seat.qr"))} ${shared(t("seat.link"), seatLink)}`;

/** @param {string} inviteLink */
const lasting = (inviteLink) => html`<p class="note">${t("friends.link_note")}</p>
  ${shared(t("online.invite_link"), inviteLink)}`;

function tableDialog() {
  const { table, send } = latest;
  const { watchers, watchLink, doorOpen, inviteLink, seatLink, fields } = table;
  return {
    title: t("table.title"),
    body: html`<div class="table">
      <p>${say(table.terms)}</p>
      ${fields.clock ? termsFields(fields, send, t("table.next_clock")) : nothing}
      ${ownNameField(table.name, send)}
      <div>
        ${watchLink || doorOpen !== null ? part(t("watch.watchers", { count: watchers }), watching(table)) : nothing}
        ${inviteLink ? part(t("friends.link"), lasting(inviteLink)) : nothing}
        ${seatLink ? part(t("seat.move"), moving(seatLink)) : nothing}
      </div>
    </div>`,
  };
}

/** @param {Py.TableView | null} table @param {Send<"game">} send */
export function tableButtons(table, send) {
  if (!table) return nothing;
  latest = { table, send };
  return html`
    ${table.phrases.length ? button(t("phrase.say"), () => openDialog(phrases), { icon: "speech" }) : nothing}
    ${table.name || table.seatLink ? button(t("table.title"), () => openDialog(tableDialog), { icon: "people" }) : nothing}`;
}

/** @param {Py.TableView | null} table */
export const watcherCount = (table) =>
  table?.watchers
    ? html`<span class="watchers" role="img" aria-label=${t("watch.watchers", { count: table.watchers })}
        >${icon("eye")}${table.watchers}</span>`
    : nothing;
