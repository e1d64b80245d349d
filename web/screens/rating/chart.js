// The rating from game to game, drawn over the levels that it has passed.

import { html, svg } from "lit-html";
import { say, t } from "../../i18n.js";

/** Rating points left free above and below the curve. */
const ROOM = 100;
/** With more levels in view, their names would run into each other. */
const MOST_LINES = 6;

/** @param {{curve: number[], ladder: Py.RungView[]}} view */
export function chart({ curve, ladder }) {
  const [lowest, highest] = [Math.min(...curve), Math.max(...curve)];
  /** In percent from the top. @param {number} rating */
  const y = (rating) => (100 * (highest + ROOM - rating)) / (highest - lowest + 2 * ROOM);
  const points = curve.map((rating, game) => `${game} ${y(rating)}`);
  const inView = ladder.filter(({ rating }) => y(rating) > 0 && y(rating) < 100);
  const lines = inView.filter(({ level }) => inView.length <= MOST_LINES || level % 2);
  const width = ladder.length ? "76%" : "100%";
  const [from, to] = [curve[0], curve.at(-1)].map(String);
  return html`<svg class="rating-chart" role="img"
    aria-label=${t("rating.chart", { from, to, highest: String(highest) })}>
    ${lines.map(
      ({ name, rating }) => svg`<line x2="76%" y1="${y(rating)}%" y2="${y(rating)}%" />
        <text x="100%" y="${y(rating)}%">${say(name)}</text>`,
    )}
    <svg width=${width} viewBox="0 0 ${curve.length - 1} 100" preserveAspectRatio="none">
      <path d="M${points.join(" ")}" />
      <path class="latest" d="M${points.at(-1)}h0" />
    </svg>
  </svg>`;
}
