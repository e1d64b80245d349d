// The ways to send what is on the analysis board: pictures, links and the file.

import { html, nothing } from "lit-html";
import { t } from "../../i18n.js";
import { button, link } from "../../ui/buttons.js";
import { closing, openDialog } from "../../ui/dialog.js";
import { addressOf, canShare, copy, share } from "../../ui/share.js";
import { awaitPicture, chooseStretch } from "./picture.js";

/** @param {string} label @param {string} fragment */
export function linkField(label, fragment) {
  const address = addressOf(fragment);
  const shareButton = button(t("analysis.send"), () => share(address), {
    icon: "share",
    bare: true,
  });
  return textField(label, address, canShare ? shareButton : nothing);
}

/** @param {string} label @param {string} text @param {unknown} extra */
function textField(label, text, extra = nothing) {
  /** @param {Event} event */
  const select = (event) => /** @type {HTMLInputElement} */ (event.target).select();
  return html`<div class="copyable">
    <label>${label}<input readonly dir="ltr" .value=${text} @focus=${select}></label>
    ${button(
      t("analysis.copy", { what: label }),
      closing(() => copy(text)),
      { icon: "copy", bare: true },
    )} ${extra}
  </div>`;
}

/** @param {Py.ShareView} links */
function gameLink({ game, moves }) {
  if (game) {
    return html`${linkField(t("analysis.game_link"), game)}
      <p class="note">${t("analysis.link_note")}</p>`;
  }
  return html`<p role="status">${t("share.too_long")}</p>
    ${moves ? linkField(t("share.moves_link"), moves) : nothing}`;
}

/** @param {() => Py.AnalysisView} latest @param {Send<"analysis">} send */
export function openShare(latest, send) {
  send({ type: "share" });
  function picture() {
    awaitPicture(t("share.picture"), latest);
    send({ type: "picture" });
  }
  /** @param {Py.ShareView} ways */
  const body = (ways) => html`<div class="study-dialog">
    <div class="pairs">
      ${button(t("share.picture"), picture)}
      ${button(t("share.animation"), () => chooseStretch(ways.stops, latest, send), { disabled: ways.stops.length < 2 })}
      ${ways.compose ? link(t("acmaz.compose"), `#${ways.compose}`) : nothing}
      ${button(
        t("analysis.download"),
        closing(() => send({ type: "download" })),
        { primary: !ways.game },
      )}
    </div>
    ${gameLink(ways)} ${linkField(t("analysis.position_link"), ways.position)}
    ${textField("FEN", ways.fen)}
  </div>`;
  openDialog(() => {
    const ways = latest().share;
    return { title: t("analysis.share"), body: ways ? body(ways) : nothing };
  });
}
