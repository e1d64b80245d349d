// One lesson: its idea, the task on the board, and what came of the last try.

import { html } from "lit-html";
import { say, t } from "../../i18n.js";
import { button, goTo, link } from "../../ui/buttons.js";
import { board, gameLayout, statusLine } from "../../ui/layout.js";
import { courseList } from "./course.js";

/** Always one button in one place, so that the keyboard's focus stays on it.
 * @param {Py.LessonView} view @param {Send<"lesson">} send */
function wayOn({ phase, finished, next }, send) {
  if (phase !== "solved") {
    const wrong = phase === "wrong";
    const label = wrong ? t("lessons.retry") : t("lessons.restart");
    return button(label, () => send({ type: "retry" }), { icon: "again", primary: wrong });
  }
  const look = /** @type {const} */ ({ icon: "check", primary: true });
  if (!finished) return button(t("lessons.next"), () => send({ type: "next" }), look);
  return next
    ? button(t("lessons.next_lesson"), goTo(next.address), look)
    : button(t("lessons.finish"), goTo("lessons"), look);
}

/** @type {Template<"lesson">} */
export function lesson(view, send) {
  const { reason, note, phase } = view;
  const status = { status: reason ?? note, refused: Boolean(reason), board: view.board };
  return gameLayout({
    kind: "lesson",
    title: say(view.title),
    top: html`<p class="lesson-idea">${say(view.idea)}</p>`,
    board: board(view.board, send),
    status: html`<div class="lesson-task ${phase}">
      <p class="lesson-prompt" aria-live="polite">${say(view.prompt)}</p>
      ${statusLine(status, send)}
    </div>`,
    panel: html`<nav class="lesson-course" aria-label=${t("lessons.title")}>
      ${courseList(view.course, view.name)}
    </nav>`,
    controls: html`${link(t("lessons.all"), "#lessons", { icon: "lesson" })}
      ${button(t("lessons.hint"), () => send({ type: "hint" }), {
        icon: "hint",
        disabled: phase !== "playing",
      })}
      ${wayOn(view, send)}`,
  });
}
