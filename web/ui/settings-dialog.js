// The settings, in a dialog so that they can be changed without leaving a game.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { paintPreview } from "../board/preview.js";
import { LANGUAGE_NAMES, t } from "../i18n.js";
import { changeSettings, settings, trouble } from "../settings.js";
import { link } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { notify } from "./notices.js";

/** @typedef {import("../settings.js").Settings} Settings */

/** @param {keyof Settings} name @param {string | boolean} value */
export function change(name, value) {
  if (changeSettings({ [name]: value })) return;
  notify(trouble === "newer" ? t("storage.newer") : t("storage.unavailable"));
}

/** @param {Event} event */
const field = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {keyof Settings} name @param {string} label @param {Record<string, string>} options */
const choice = (name, label, options) => html`
  <div class="setting">
    <label for="setting-${name}">${label}</label>
    <select id="setting-${name}" @change=${(/** @type {Event} */ e) => change(name, field(e).value)}>
      ${Object.entries(options).map(
        ([value, text]) =>
          html`<option value=${value} .selected=${settings[name] === value}>${text}</option>`,
      )}
    </select>
  </div>`;

/** @param {keyof Settings} name @param {string} label */
const toggle = (name, label) => html`
  <label class="setting">
    ${label}
    <input type="checkbox" .checked=${settings[name]}
      @change=${(/** @type {Event} */ e) => change(name, field(e).checked)}>
  </label>`;

const PREVIEWED = { board: ".bw.", pieces: "bBWw" };

/** @param {"board" | "pieces"} name @param {string} label @param {Record<string, string>} options */
const looks = (name, label, options) => html`
  <fieldset class="looks">
    <legend>${label}</legend>
    ${Object.entries(options).map(
      ([value, text]) => html`<label>
        <input type="radio" name=${name} .checked=${live(settings[name] === value)}
          @change=${() => change(name, value)}>
        ${guard([settings.board, settings.pieces], () => paintPreview({ ...settings, [name]: value }, PREVIEWED[name]))}
        <span>${text}</span>
      </label>`,
    )}
  </fieldset>`;

/** @param {string} text */
const note = (text) => html`<p class="note">${text}</p>`;

const body = () => html`
  ${choice("language", t("settings.language"), { auto: t("settings.auto"), ...LANGUAGE_NAMES })}
  ${choice("theme", t("settings.theme"), {
    auto: t("settings.auto"),
    light: t("settings.light"),
    dark: t("settings.dark"),
  })}
  ${looks("board", t("settings.board"), {
    wood: t("settings.wood"),
    marble: t("settings.marble"),
    tiles: t("settings.tiles"),
    felt: t("settings.felt"),
  })}
  ${looks("pieces", t("settings.pieces"), {
    turned: t("settings.turned"),
    pawns: t("settings.pawns"),
    bold: t("settings.bold"),
  })}
  ${choice("animation", t("settings.animation"), {
    slow: t("settings.slow"),
    normal: t("settings.normal"),
    fast: t("settings.fast"),
    off: t("settings.off"),
  })}
  ${toggle("sound", t("settings.sound"))}
  ${"vibrate" in navigator ? [toggle("vibration", t("settings.vibration")), note(t("settings.vibration_note"))] : nothing}
  ${toggle("coordinates", t("settings.coordinates"))}
  ${toggle("confirm", t("settings.confirm"))}
  ${note(t("settings.confirm_note"))}
  ${toggle("aid", t("settings.aid"))}
  ${note(t("settings.aid_note"))}
  ${choice("notation", t("settings.notation"), {
    pdn: t("settings.pdn"),
    federation: t("settings.federation"),
  })}
  ${note(settings.notation === "pdn" ? t("settings.pdn_note") : t("settings.federation_note"))}
  ${choice("rules", t("settings.rules"), {
    standard: t("rules.standard"),
    tournament: t("rules.tournament"),
  })}
  ${settings.rules === "tournament" ? note(t("settings.tournament_note")) : nothing}
  ${link(t("backup.title"), "#backup", { icon: "download" })}`;

export function openSettings() {
  openDialog(() => ({ title: t("settings.title"), body: body() }));
}
