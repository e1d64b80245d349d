// A link to send to a friend: as text, as a QR code, or through the share sheet.

import { html, nothing } from "lit-html";
import { encode } from "uqr";
import { t } from "../../i18n.js";
import { button } from "../../ui/buttons.js";
import { canShare, copy, share } from "../../ui/share.js";

/** @param {FocusEvent} event */
const selectAll = ({ target }) => target instanceof HTMLInputElement && target.select();

/** @param {string} label @param {string} url */
export const linkField = (label, url) =>
  html`<input class="link-field" dir="ltr" readonly aria-label=${label} .value=${url}
    @focus=${selectAll}>`;

/** @param {string} url */
export const sendButtons = (url) => html`
  ${canShare ? button(t("online.share"), () => share(url), { icon: "share", primary: true }) : nothing}
  ${button(t("online.copy"), () => copy(url), { icon: "copy", primary: !canShare })}`;

/** @param {string} url @param {string} label */
export function qrCode(url, label) {
  const { data, size } = encode(url, { ecc: "M", border: 4 });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${label}>
    <path d=${modules.join("")} />
  </svg>`;
}
