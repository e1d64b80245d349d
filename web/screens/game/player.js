// A player's bar: who, how many pieces, the clock, the score, and whether it is their turn.

import { html, nothing } from "lit-html";
import { say, t } from "../../i18n.js";
import { icon } from "../../ui/icons.js";

/** @param {Py.Text} name @param {Py.ClockView} clock */
function clockFace(name, { seconds, running, low }) {
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return html`<span class="clock ${running ? "running" : ""} ${low ? "low" : ""}" role="timer"
    dir="ltr" aria-label=${t("online.clock", { name })}>${time}</span>`;
}

/** @param {Py.PlayerView} player @param {unknown} extra how they are connected */
export const playerBar = (player, extra) => html`
  <div class="player ${player.toMove ? "to-move" : ""}" data-color=${player.color}>
    <span class="disc ${player.color}" role="img"
      aria-label=${player.color === "white" ? t("side.white") : t("side.black")}></span>
    <span class="name">${say(player.name)}</span>
    <span class="pieces">${t("game.pieces", { count: player.pieces })}</span>
    ${extra} ${player.clock ? clockFace(player.name, player.clock) : nothing}
    ${
      player.score === null
        ? nothing
        : html`<span class="score" title=${t("game.wins")}
            >${icon("cup")}<span class="visually-hidden">${t("game.wins")} </span>${player.score}</span>`
    }
  </div>`;
