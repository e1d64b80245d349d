// What the coach says under the board, in a review or a puzzle.

import { html } from "lit-html";
import { say } from "../i18n.js";
import { backOut } from "./layout.js";

/** @param {{remark: Py.RemarkView, board: Py.BoardView}} view @param {import("./layout.js").Tap} send */
export const remarkLine = ({ remark: { tone, headline, details }, board }, send) => html`
  <div class="status remark ${tone}">
    <p role="status">
      <strong>${say(headline)}</strong> <small>${details.map(say).join(" ")}</small>
    </p>
    ${backOut(board, send)}
  </div>`;
