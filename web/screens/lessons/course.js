// The lessons as a numbered list of links, each with how far the player has got.

import { html, nothing } from "lit-html";
import { say, t } from "../../i18n.js";
import { smallBoard } from "../../ui/card.js";
import { icon } from "../../ui/icons.js";

/** @param {Py.CourseItem} lesson */
function progress({ solved, tasks }) {
  if (solved === tasks) {
    return html`${icon("check")}<span class="visually-hidden">${t("lessons.done")}</span>`;
  }
  return solved
    ? html`<span class="note">${t("lessons.part_done", { solved, tasks })}</span>`
    : nothing;
}

/** @param {Py.CourseItem[]} lessons @param {string} [current] the name of the lesson on the board */
export const courseList = (lessons, current) => html`
  <ol class="course">
    ${lessons.map(
      (lesson, index) => html`<li>
        <a href="#${lesson.address}" data-once aria-current=${lesson.name === current ? "page" : nothing}>
          ${smallBoard(lesson.board.pieces, lesson.board.flipped)}
          <span class="course-number">${index + 1}</span>
          <span class="course-title">${say(lesson.title)}</span>
          ${progress(lesson)}
        </a>
      </li>`,
    )}
  </ol>`;
