// A line above every screen, for something that goes on meanwhile.

import { html, nothing, render } from "lit-html";
import { say, t } from "../i18n.js";
import { control } from "./control.js";
import { bannerHolder } from "./notices.js";

/** @param {{banner: Py.BannerView | null}} fields @param {Tell} tell */
export function showBanner({ banner }, tell) {
  /** @type {import("./control.js").Press} */
  const press = ({ name }) => tell({ type: "banner_press", name });
  render(
    banner
      ? html`<aside class="banner" ?data-urgent=${banner.urgent} aria-label=${t("online.searching")}>
          <p>${say(banner.text)}</p>
          ${banner.controls.map((each) => control(each, press))}
        </aside>`
      : nothing,
    bannerHolder,
  );
}
