// Where to start on the puzzles: the next one, today's, the missed ones, or a grade or a theme.

import { html, nothing } from "lit-html";
import { t } from "../../i18n.js";
import { link } from "../../ui/buttons.js";
import { page } from "../../ui/layout.js";
import { gradeName, themeMeaning, themeName } from "./names.js";

/** @param {Py.CollectionView} collection @param {string} title @param {string} [note] */
const tile = ({ address, solved, total }, title, note) => html`<li>
  <a class="button collection" href="#${address}" data-once>
    <strong>${title}</strong>
    <span class="note">${t("puzzle.progress", { solved, total })}</span>
    ${note ? html`<span class="note meaning">${note}</span>` : nothing}
    <progress aria-hidden="true" max=${total} .value=${solved}></progress>
  </a>
</li>`;

/** @param {Py.PuzzleListView} view */
const start = ({ dailySolved, missed, grade, solved, total }) => html`
  <p>${t("puzzle.intro")}</p>
  <div class="row puzzle-start">
    ${link(t("puzzle.start"), "#puzzle", { icon: "target", primary: true })}
    ${
      dailySolved
        ? link(t("puzzle.daily_solved"), "#puzzle=daily", { icon: "check" })
        : link(t("puzzle.daily"), "#puzzle=daily", { icon: "calendar" })
    }
    ${missed ? link(t("puzzle.missed", { missed }), "#puzzle&from=missed", { icon: "again" }) : nothing}
  </div>
  <p class="note">${t("puzzle.record", { solved, total, grade: gradeName(grade) })}</p>`;

/** @type {Template<"puzzles">} */
export function puzzles(view) {
  return page(
    t("home.puzzles"),
    html`${start(view)}
      <h2>${t("puzzle.by_grade")}</h2>
      <ul class="collections">
        ${view.grades.map((each) => tile(each, gradeName(Number(each.name))))}
      </ul>
      <h2>${t("puzzle.by_theme")}</h2>
      <ul class="collections">
        ${view.themes.map((each) => tile(each, themeName(each.name), themeMeaning(each.name)))}
      </ul>
      <p class="note">${t("puzzle.computed")}</p>`,
  );
}
