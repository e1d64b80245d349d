// The list of lessons.

import { html } from "lit-html";
import { say, t } from "../../i18n.js";
import { link } from "../../ui/buttons.js";
import { guideUrl, page } from "../../ui/layout.js";
import { courseList } from "./course.js";

/** @param {Py.CourseView} view */
function nextStep({ course, next }) {
  if (!next) {
    return html`${link(t("lessons.play"), "#play=easy", { icon: "play", primary: true })}
      ${link(t("lessons.puzzles"), "#puzzles", { icon: "target" })}`;
  }
  const title = say(next.title);
  const begun = course.some((lesson) => lesson.solved);
  const label = begun ? t("lessons.resume", { title }) : t("lessons.start", { title });
  return link(label, `#${next.address}`, { primary: true });
}

/** @type {Template<"lessons">} */
export function lessons(view) {
  const total = view.course.length;
  return page(
    t("lessons.title"),
    html`<p>${view.next ? t("lessons.intro") : t("lessons.all_done")}</p>
      <div class="row">${nextStep(view)}</div>
      <label class="loading">
        ${t("lessons.progress", { done: view.done, total })}
        <progress max=${total} value=${view.done}></progress>
      </label>
      ${courseList(view.course)}
      <div class="row">${link(t("lessons.guide"), guideUrl(), { icon: "book" })}</div>`,
  );
}
