// Back up everything on this device to one file, and restore from one.

import { html, nothing } from "lit-html";
import { say, t } from "../../i18n.js";
import { button, link } from "../../ui/buttons.js";
import { page } from "../../ui/layout.js";
import { notify } from "../../ui/notices.js";

/** @type {Template<"backup">} */
export function backup({ busy, news, failed, maxBytes }, send) {
  /** Python refuses by its size a file that we leave unread. @param {Event} event */
  async function chosen(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const [file] = input.files ?? [];
    input.value = "";
    try {
      send({
        type: "restore",
        size: file.size,
        text: file.size > maxBytes ? "" : await file.text(),
      });
    } catch {
      notify(t("import.unreadable", { name: file.name }));
    }
  }
  const choose = () => document.getElementById("backup-file")?.click();
  return page(
    t("backup.title"),
    html`<section class="card backup">
        <p>${t("backup.about")}</p>
        <p class="note">${t("backup.private")}</p>
        ${button(t("backup.back_up"), () => send({ type: "back_up" }), { icon: "download", primary: true, disabled: busy })}
      </section>
      <section class="card backup">
        <p>${t("backup.about_restore")}</p>
        <input id="backup-file" type="file" hidden @change=${chosen}>
        ${button(t("backup.restore"), choose, { icon: "upload", disabled: busy })}
      </section>
      ${busy ? html`<progress aria-label=${t("backup.title")}></progress>` : nothing}
      <p class="backup-news ${failed ? "failed" : ""}" role="status">${news ? say(news) : nothing}</p>
      <div class="row">${link(t("home.archive"), "#archive", { icon: "archive" })}</div>`,
  );
}
