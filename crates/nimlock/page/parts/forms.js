// Labelled controls, and a refusal beside the one that it is about.

import { box, button, note } from "./blocks.js";
import { h, reveal } from "./dom.js";
import { reworded, sentence } from "./words.js";

/** @import { Failure } from "../state/store.js" */
/** @import { Child, Properties, Sketch } from "./dom.js" */
/** @import { Labels } from "./words.js" */
/** @typedef {[value: string, label: string][]} Options */

/** @type {(label: string) => string} */
const idOf = (label) => `field-${label.toLowerCase().replace(/\W+/g, "-")}`;

/** @type {(onchange: (value: string) => unknown) => (event: Event) => void} */
const withValue = (onchange) => (event) =>
  void onchange(/** @type {HTMLInputElement} */ (event.target).value);

/**
 * A label that a view uses more than once comes with a name of its own.
 * @type {(title: string | { label: string, id: string }, control: Sketch, ...more: Child[]) => Sketch}
 */
export function field(title, control, ...more) {
  const { label, id } = typeof title === "string" ? { label: title, id: title } : title;
  control.properties.id = idOf(id);
  return box("field", h("label", { htmlFor: idOf(id) }, label), control, ...more);
}

/** @type {(value: string, oninput: (value: string) => unknown, more?: Properties<HTMLInputElement>) => Sketch} */
export const input = (value, oninput, more = {}) =>
  h("input", {
    type: "text",
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    ...more,
    value,
    oninput: withValue(oninput),
  });

/** @type {(value: number, most: number, oninput: (value: number) => unknown) => Sketch} */
export const slider = (value, most, oninput) =>
  input(String(value), (text) => oninput(Number(text)), { type: "range", max: String(most) });

/** @type {(options: Options, value: string, onchange: (value: string) => unknown) => Sketch} */
export const select = (options, value, onchange) =>
  h(
    "select",
    { value, onchange: withValue(onchange) },
    ...options.map(([own, label]) => h("option", { value: own }, label)),
  );

/**
 * Radio buttons side by side.
 * @type {(legend: string, options: Options, value: string, onchange: (value: string) => unknown) => Sketch}
 */
export function segments(legend, options, value, onchange) {
  const labels = options.map(([own, label]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: idOf(legend),
        checked: own === value,
        onchange: () => void onchange(own),
      }),
      h("span", {}, label),
    ),
  );
  return h("fieldset", { className: "field" }, h("legend", {}, legend), box("segments", ...labels));
}

/** @type {(onsubmit: () => unknown, ...children: Child[]) => Sketch} */
export const form = (onsubmit, ...children) =>
  h(
    "form",
    {
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        onsubmit();
      },
      // The browser cannot point at a missing entry that is folded away.
      made: (/** @type {HTMLFormElement} */ form) =>
        form.addEventListener(
          "invalid",
          ({ target }) => target instanceof HTMLElement && unfoldAndReveal(target),
          true,
        ),
    },
    ...children,
  );

/** @type {(label: string) => Sketch} */
export const submit = (label) =>
  h("button", { type: "submit", className: "button primary" }, label);

/** @type {(file: File | undefined, onText: (text: string) => unknown) => void} */
function readFile(file, onText) {
  const reader = new FileReader();
  reader.onload = () => onText(String(reader.result).replace(/\r\n?/g, "\n"));
  if (file) reader.readAsText(file);
}

/** @type {(label: string, onText: (text: string) => unknown) => Sketch} */
export function fileChooser(label, onText) {
  const onchange = (/** @type {Event} */ event) => {
    const chooser = /** @type {HTMLInputElement} */ (event.target);
    readFile(chooser.files?.[0], onText);
    chooser.value = "";
  };
  return h("label", { className: "button file" }, label, h("input", { type: "file", onchange }));
}

/** @type {(element: HTMLElement) => void} */
function unfoldAndReveal(element) {
  element.closest("details")?.setAttribute("open", "");
  reveal(element);
}

/** @type {(failure: Failure | undefined, labels?: Labels) => Child} */
export function trouble(failure, labels = {}) {
  if (!failure) return null;
  const words = reworded(failure.parts, labels);
  return h(
    "div",
    { className: "alert", made: unfoldAndReveal },
    h(
      "p",
      {
        role: "alert",
        id: `trouble-${failure.serial}`,
        className: words.includes("\n") ? "marked" : "",
      },
      sentence(words),
    ),
    button("Try again", failure.retry),
  );
}

/**
 * The fields of one form. Each shows and edits the key of the state that has its label.
 * @template {Record<string, any>} State
 */
export class Fields {
  #store;
  #labels;
  #failure;

  /**
   * @param {{ state: State, set: (changes: Partial<State>) => void }} store
   * @param {Labels} labels
   * @param {Failure | undefined} failure
   */
  constructor(store, labels, failure) {
    this.#store = store;
    this.#labels = labels;
    this.#failure = failure;
  }

  /** The label of the field that the failure is about, if this form has it. */
  get #blamed() {
    return this.#failure?.options.map((key) => this.#labels[key]).find(Boolean);
  }

  /** @type {(key: keyof State & string) => (value: string) => void} */
  #setter(key) {
    return (value) => this.#store.set(/** @type {Partial<State>} */ ({ [key]: value }));
  }

  /** @type {(key: string) => Child} The failure, if it is about `key`. */
  beside(key) {
    if (!this.#failure || this.#blamed !== this.#labels[key]) return null;
    // A message that starts by naming the field need not do so beside it.
    const [first, second, ...rest] = this.#failure.parts;
    const isNamed =
      typeof first !== "string" && typeof second === "string" && second.startsWith(": ");
    const parts = isNamed ? [second.slice(2), ...rest] : this.#failure.parts;
    return trouble({ ...this.#failure, parts }, this.#labels);
  }

  /** @param {Labels} others Those of other forms. It gives the failure, if that is about no field here. */
  rest(others = {}) {
    return !this.#blamed && trouble(this.#failure, { ...others, ...this.#labels });
  }

  /** @type {(key: string, control: Sketch, hint?: string, ...more: Child[]) => Sketch} */
  around(key, control, hint, ...more) {
    const alert = this.beside(key);
    control.properties.ariaInvalid = alert ? "true" : null;
    control.properties["aria-describedby"] = alert ? `trouble-${this.#failure?.serial}` : null;
    return field(this.#labels[key], control, alert, hint && note(hint), ...more);
  }

  /**
   * @param {keyof State & string} key
   * @param {Properties<HTMLInputElement> & { hint?: string, offers?: string[] }} more
   */
  text(key, { hint, offers, ...more } = {}) {
    const list = offers && `offers-${key}`;
    return this.around(
      key,
      input(this.#store.state[key], this.#setter(key), { ...more, list }),
      hint,
      offers && h("datalist", { id: list }, ...offers.map((value) => h("option", { value }))),
    );
  }

  /** @type {(key: keyof State & string, options: Options, hint?: string) => Sketch} */
  select(key, options, hint) {
    return this.around(key, select(options, this.#store.state[key], this.#setter(key)), hint);
  }

  /** @param {keyof State & string} key Its labels name its choices, so that a message can too. */
  choices(key) {
    const all = Object.entries(this.#labels).filter(([name]) => name.startsWith(`${key} `));
    return this.select(
      key,
      all.map(([name, label]) => [name.slice(key.length + 1).replace(/^off$/, ""), label]),
    );
  }

  /**
   * Lines to type or paste, or a file to choose or drop.
   * @param {keyof State & string} key
   * @param {Properties<HTMLTextAreaElement> & { hint?: string, onFile?: (replaced: string) => unknown }} more
   */
  lines(key, { hint, onFile, ...more } = {}) {
    const load = (/** @type {string} */ text) => {
      const replaced = this.#store.state[key];
      this.#setter(key)(text);
      onFile?.(replaced);
    };
    const area = h("textarea", {
      rows: 5,
      spellcheck: false,
      autocapitalize: "off",
      ...more,
      value: this.#store.state[key],
      oninput: withValue(this.#setter(key)),
    });
    const whole = this.around(key, area, hint, onFile && fileChooser("Choose a file", load));
    whole.properties.ondragover = (/** @type {DragEvent} */ event) => event.preventDefault();
    whole.properties.ondrop = (/** @type {DragEvent} */ event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      readFile(event.dataTransfer?.files[0], load);
    };
    return whole;
  }
}
