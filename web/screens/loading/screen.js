// What stands in for a screen while Python loads, or when it cannot.

import { html } from "lit-html";
import { OPENING_PICTURE } from "../../board/view.js";
import { t } from "../../i18n.js";
import { button, link } from "../../ui/buttons.js";
import { board, gameLayout, guideUrl, page } from "../../ui/layout.js";
import { hostIn } from "./knock.js";

const FAILURES = {
  download: "load.download_failed",
  screen: "load.download_failed",
  unsupported: "load.unsupported",
  crashed: "load.crashed",
};

/** @param {number} share */
export const progressBar = (share) => html`
  <label class="loading">
    <span>${share < 1 ? t("load.downloading") : t("load.starting")}</span>
    <progress .value=${share}></progress>
  </label>`;

/** A browser does not fetch a script twice, so trying again takes a reload.
 * @param {keyof typeof FAILURES} cause */
export const failed = (cause) =>
  page(
    cause === "screen" ? t("load.screen_failed") : t("load.failed"),
    html`<div class="message">
      <p role="alert">${t(FAILURES[cause])}</p>
      ${button(t("common.retry"), () => location.reload(), { icon: "again", primary: true })}
      ${cause === "screen" ? link(t("problem.go_home"), "#") : link(t("home.guide"), guideUrl(), { icon: "book" })}
    </div>`,
  );

/** @param {number} progress */
const invitation = (progress) =>
  gameLayout({
    kind: "invitation",
    title: t("invitation.title"),
    board: html`<dama-board picture .view=${{ ...OPENING_PICTURE, flipped: true }}></dama-board>`,
    status: html`<div class="status">${progressBar(progress)}</div>`,
    controls: html`<ol aria-label=${t("common.rules")}>
      <li>${t("invitation.moving")}</li>
      <li>${t("invitation.capturing")}</li>
      <li>${t("invitation.kings")}</li>
    </ol>`,
  });

/** @param {string} address @param {number} progress @param {Send<"game">} send */
export function loading(address, progress, send) {
  if (hostIn(address)) return invitation(progress);
  // A new game starts from the usual position, so taps on it can wait for Python and still count.
  // Its board stands just where it will in the game.
  const newGame = /^play=\w+$/.test(address);
  const room = html`<div class="player"></div>`;
  return gameLayout({
    kind: "in-play",
    title: t("load.title"),
    top: room,
    board: newGame
      ? board(OPENING_PICTURE, send)
      : html`<dama-board picture .view=${{ pieces: ".".repeat(64) }}></dama-board>`,
    bottom: room,
    status: html`<div class="status">${progressBar(progress)}</div>`,
  });
}
