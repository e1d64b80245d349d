// White's winning chances through a game. A slider lies over the picture, so that it can be tapped,
// dragged, stepped with the arrow keys and read aloud.

import { html, nothing, svg } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { t } from "../../i18n.js";

/**
 * @param {(number | null)[]} chances in percent, for each position; the known ones come last
 * @param {{ply: number, isBlunder: boolean}[]} mistakes
 * @param {number} current
 * @param {(ply: number) => void} onPick
 */
export function graph(chances, mistakes, current, onPick) {
  const last = Math.max(chances.length - 1, 1);
  /** @param {number} ply */
  const point = (ply) => `${ply} ${100 - (chances[ply] ?? 50)}`;
  const known = [...chances.keys()].filter((ply) => chances[ply] !== null);
  const first = known[0] ?? last;
  const here = chances[current];
  const reading =
    here === null ? t("review.not_yet") : t("review.white_chances", { chances: here });

  /** @param {Event} event */
  const pick = (event) => onPick(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  /** @param {{ply: number, isBlunder: boolean}} mistake */
  const dot = ({ ply, isBlunder }) =>
    svg`<path class="dot ${isBlunder ? "blunder" : ""}" d="M${point(ply)}h0" />`;

  return html`<div class="graph" dir="ltr">
    <svg viewBox="0 0 ${last} 100" preserveAspectRatio="none" aria-hidden="true">
      <path class="black" d="M${first} 0H${last}V100H${first}z" />
      ${known.length ? svg`<path class="white" d="M${first} 100L${known.map(point).join(" ")}V100z" />` : nothing}
      <path class="even" d="M0 50H${last}" />
      <path class="cursor" d="M${current} 0V100" />
      ${mistakes.map(dot)}
    </svg>
    <input type="range" max=${chances.length - 1} .value=${live(String(current))}
      aria-label=${t("review.graph")} aria-valuetext=${t("review.graph_at", { ply: current, reading })}
      @input=${pick} />
  </div>`;
}
