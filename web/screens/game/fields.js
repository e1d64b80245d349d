// Choices that Python lists, as radio buttons or menus, and the field for a player's own name.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say, t } from "../../i18n.js";

/** @typedef {Extract<Py.ScreenEvents["game"], {type: "choose"}>} TableEvent */

/** @param {Event} event */
export const entered = ({ target }) => /** @type {HTMLInputElement} */ (target).value;

/**
 * Each gives nothing for a choice that is not among the fields.
 * @template {string} Choice
 * @param {Partial<Record<string, Py.OptionView[]>>} fields
 * @param {(event: {type: "choose", choice: Choice, value: string}) => void} send
 */
export function choosers(fields, send) {
  /** @param {Choice} choice @returns {(event: Event) => void} */
  const choose = (choice) => (event) => send({ type: "choose", choice, value: entered(event) });

  /** @param {Choice} choice @param {string} legend @param {unknown} [more] */
  const radios = (choice, legend, more) =>
    fields[choice] &&
    html`<fieldset data-choice=${choice} @change=${choose(choice)}>
      <legend>${legend}</legend>
      <div class="options">
        ${fields[choice].map(
          ({ value, label, chosen }) => html`<label>
            <input type="radio" name=${choice} value=${value} .checked=${live(chosen)}>
            <span>${say(label)}</span>
          </label>`,
        )}
      </div>
      ${more}
    </fieldset>`;

  /** @param {Choice} choice @param {string} name */
  const menu = (choice, name) =>
    fields[choice] &&
    html`<label class="field">${name}
      <select @change=${choose(choice)}>
        ${fields[choice].map(
          ({ value, label, chosen }) =>
            html`<option value=${value} .selected=${live(chosen)}>${say(label)}</option>`,
        )}
      </select>
    </label>`;

  return { radios, menu };
}

/** @param {Py.InviteView["fields"]} fields @param {(event: TableEvent) => void} send
 * @param {string} legend of the clock */
export function termsFields(fields, send, legend) {
  const { radios, menu } = choosers(fields, send);
  return html`<div class="setup"><div class="setup-group">
    ${radios("clock", legend)}
    <div class="fields">
      ${menu("minutes", t("new.minutes"))} ${menu("increment", t("new.increment"))}
    </div>
    ${radios("color", t("new.color"))}
  </div></div>`;
}

/** The name is the field's default, so that a late view never undoes what has been typed since.
 * @param {Py.NameView | null} view @param {(event: TableEvent) => void} send */
export function ownNameField(view, send) {
  /** @param {Event} event */
  const choose = (event) => send({ type: "choose", choice: "name", value: entered(event) });
  return view
    ? html`<label class="name-field">${t("friends.your_name")}
        <input type="text" dir="auto" maxlength=${view.maxLength} autocomplete="nickname"
          enterkeyhint="done" value=${view.name} @input=${choose}>
      </label>`
    : nothing;
}
