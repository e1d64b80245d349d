// The first screen. It needs nothing from Python, so it shows while that loads.

import { html, nothing } from "lit-html";
import { OPENING_PICTURE } from "../../board/view.js";
import { hasService } from "../../config.js";
import { t } from "../../i18n.js";
import { readyOffline } from "../../platform/offline.js";
import { settings } from "../../settings.js";
import { button, goTo, link } from "../../ui/buttons.js";
import { matchCard } from "../../ui/card.js";
import { icon } from "../../ui/icons.js";
import { guideUrl, settingsButton } from "../../ui/layout.js";
import { progressBar } from "../loading/screen.js";

/** Only Safari says whether the page was opened from the Home Screen. A Mac has no touch. */
const uninstalledOnIos =
  "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

const playing = () => html`
  <h2>${t("home.computer")}</h2>
  <div class="tiles levels">
    ${button(t("level.easy"), goTo("play=easy"), { primary: true })}
    ${button(t("level.medium"), goTo("play=medium"), { primary: true })}
    ${button(t("level.hard"), goTo("play=hard"), { primary: true })}
  </div>
  ${settings.rules === "tournament" ? html`<p class="note">${t("home.tournament")}</p>` : nothing}
  <div class="tiles">
    ${button(t("home.friend"), goTo(hasService ? "friend" : "turns"), { icon: "link" })}
    ${hasService ? button(t("home.random"), goTo("random"), { icon: "globe" }) : nothing}
    ${button(t("home.two_players"), goTo("play=two"), { icon: "people" })}
  </div>
  ${hasService ? nothing : html`<p class="note">${t("online.no_service")}</p>`}`;

const learning = () => html`
  <nav class="quiet-links" aria-label=${t("home.learn")}>
    ${link(t("home.lessons"), "#lessons", { icon: "lesson" })}
    ${link(t("home.puzzles"), "#puzzles", { icon: "target" })}
    ${link(t("home.guide"), guideUrl(), { icon: "book" })}
    ${link(t("home.archive"), "#archive", { icon: "archive" })}
    ${link(t("home.analysis"), "#analysis", { icon: "search" })}
  </nav>`;

/** @param {number} [progress] */
const footer = (progress) => html`
  <footer>
    ${progress === undefined ? nothing : progressBar(progress)}
    <p>${readyOffline ? html`${icon("check")} ${t("home.offline")}` : nothing}</p>
    ${progress === undefined ? html`<a href="licences.txt">${t("home.licences")}</a>` : nothing}
  </footer>
  ${uninstalledOnIos ? html`<p class="note">${t("home.install_on_ios")} <a href="#backup">${t("backup.title")}</a></p>` : nothing}`;

/** @param {Py.HomeView} view @param {unknown} _ @param {number} [progress] while Python loads */
export function home({ resume }, _, progress) {
  document.title = `${t("app.name")} · ${t("app.tagline")}`;
  return html`<main class="home ${resume.length ? "returning" : ""}">
    <header class="bar">
      <h1 tabindex="-1">${t("app.name")} <small>${t("app.tagline")}</small></h1>
      ${settingsButton()}
    </header>
    <dama-board picture .view=${{ ...OPENING_PICTURE }}></dama-board>
    <div class="menu">
      ${resume.map(matchCard)} ${playing()} ${learning()} ${footer(progress)}
    </div>
  </main>`;
}
