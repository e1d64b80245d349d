// What stands in for a screen: while it opens, or when its address leads nowhere.

import { html } from "lit-html";
import { say, t } from "../../i18n.js";
import { link } from "../../ui/buttons.js";
import { page } from "../../ui/layout.js";

/** @type {Template<"opening">} */
export const opening = () =>
  page(t("load.title"), html`<p class="message" role="status">${t("online.one_moment")}</p>`);

/** @type {Template<"problem">} */
export const problem = ({ cause }) =>
  page(
    t("problem.title"),
    html`<div class="message">
      <p role="alert">${say(cause)}</p>
      ${link(t("problem.go_home"), "#", { primary: true })}
    </div>`,
  );
