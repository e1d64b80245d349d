// The endgame drills, under each set of rules.

import { html } from "lit-html";
import { say, t } from "../../i18n.js";
import { boardLink } from "../../ui/card.js";
import { page } from "../../ui/layout.js";

const HEADINGS = { standard: "drill.standard", tournament: "drill.tournament" };

/** @param {Py.DrillItem} drill */
function item({ address, board, title, moves, fewest }) {
  const notes = [t("drill.wins_in", { count: moves })];
  if (fewest !== null) notes.push(t("drill.your_best", { moves: fewest }));
  return html`<li>${boardLink(address, board, say(title), notes, fewest === null ? undefined : "check")}</li>`;
}

/** @type {Template<"drills">} */
export const drills = (view) =>
  page(
    t("drill.all"),
    html`<p>${t("drill.intro")}</p>
      ${view.rules.map(
        (rules) => html`<h2>${t(HEADINGS[rules])}</h2>
          <ul class="board-links">${view.drills.filter((each) => each.rules === rules).map(item)}</ul>`,
      )}`,
  );
