// How things stand with an invite, a search or a link, and what can be done about it.

import { html, nothing } from "lit-html";
import { say } from "../../i18n.js";
import { control } from "../../ui/control.js";
import { page } from "../../ui/layout.js";

export const waitingMen = html`<div class="waiting" aria-hidden="true"><i></i><i></i><i></i></div>`;

/** @type {Template<"notice">} */
export const notice = ({ title, text, choices, waiting, progress }, send) =>
  page(
    say(title),
    html`<div class="message notice">
      ${waiting ? waitingMen : nothing}
      <p role="status">${say(text)}</p>
      ${progress === null ? nothing : html`<progress aria-label=${say(title)} value=${progress}></progress>`}
      <div class="choices">
        ${choices.map((choice, at) => control({ ...choice, primary: !at && !waiting }, send))}
      </div>
    </div>`,
  );
