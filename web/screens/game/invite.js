// The host's wait for a friend, with the link to send.

import { html, nothing } from "lit-html";
import { encode } from "uqr";
import { say, t } from "../../i18n.js";
import { control } from "../../ui/control.js";
import { page } from "../../ui/layout.js";
import { addressOf } from "../../ui/share.js";
import { waitingMen } from "../core/notice.js";
import { linkField, sendButtons } from "./link.js";

const onThisComputerOnly = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {string} url */
function qrCode(url) {
  const { data, size } = encode(url, { ecc: "M", border: 4 });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${t("online.qr")}>
    <path d=${modules.join("")} />
  </svg>`;
}

/** @type {Template<"invite">} */
export function invite({ link, rules, status, hasVisitor, switchRules, choices }, send) {
  const url = addressOf(link);
  return page(
    t("home.friend"),
    html`<div class="invite card">
        <div class="invite-link">
          <p>${t("online.invite_help")}</p>
          <label><span class="note">${t("online.invite_link")}</span>
            ${linkField(t("online.invite_link"), url)}</label>
          <div class="row">${sendButtons(url)}</div>
          <div class="invite-status" ?data-visitor=${hasVisitor}>
            ${waitingMen}
            <p role="status">${say(status)}</p>
          </div>
        </div>
        ${qrCode(url)}
      </div>
      ${onThisComputerOnly ? html`<p class="note">${t("online.localhost")}</p>` : nothing}
      <div>
        <label class="setting">${say(switchRules.label)}
          <input type="checkbox" aria-describedby="rules-note" .checked=${rules === "tournament"}
            @change=${() => send({ type: "press", name: switchRules.name })}></label>
        <p class="note" id="rules-note">${t("online.tournament_note")}</p>
      </div>
      <div class="row invite-more">${choices.map((choice) => control(choice, send))}</div>`,
  );
}
