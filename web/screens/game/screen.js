// Every game: against the computer, on one device, live, or by links.

import { html, nothing } from "lit-html";
import { say, t } from "../../i18n.js";
import { control } from "../../ui/control.js";
import { board, gameLayout, statusLine } from "../../ui/layout.js";
import { moveList } from "../../ui/moves.js";
import { addressOf } from "../../ui/share.js";
import { linkField, sendButtons } from "./link.js";
import { playerBar } from "./player.js";

/** Stands where the status line does, so that a tap meant for a control cannot answer it.
 * @param {Py.GameView} view @param {Send<"game">} send */
const drawOffer = ({ drawAnswers }, send) => html`
  <div class="status offer">
    <p role="alert">${t("online.draw_offered")}</p>
    ${drawAnswers.map((answer) => control(answer, send))}
  </div>`;

/** The moves make way, when room is short, for what matters more just now.
 * @param {Py.GameView} view */
function panel({ moves, result, status, link }) {
  if (!moves.written.length && !result) {
    return html`<p class="first-tip note">${t("play.first_tip")}</p>`;
  }
  const words = result && status && html`<p>${say(status)}</p>`;
  const field = link && linkField(t("online.turn_link"), addressOf(link));
  return html`<div class="with-moves ${words || field ? "pressed" : ""}">
    ${moveList(moves)}
    <div class="pressing" aria-live="polite">${words || nothing}${field || nothing}</div>
  </div>`;
}

/** @type {Template<"game">} */
export function game(view, send) {
  const { connection, link } = view;
  const away = connection?.away ? html`<span class="away">${t("online.away")}</span>` : nothing;
  const path = connection
    ? html`<span class="connection" data-path=${connection.path}>${say(connection.label)}</span>`
    : nothing;
  const offered = view.drawAnswers.length && !view.board.atFork;
  return gameLayout({
    title: say(view.title),
    top: playerBar(view.top, away),
    board: board(view.board, send),
    bottom: playerBar(view.bottom, path),
    status: offered ? drawOffer(view, send) : statusLine(view, send),
    panel: panel(view),
    controls: html`${view.controls.map((each) => control(each, send))}
      ${link ? sendButtons(addressOf(link)) : nothing}`,
  });
}
