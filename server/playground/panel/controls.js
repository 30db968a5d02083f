// The input for each kind of field, and how a value gets into it and out again.

/** @import { Options } from "../state/draft.js" */
/** @import { Choices, Field } from "./fields.js" */
import { element } from "../dom.js";
import { number } from "../words.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} input
 * @property {(value: any, values: Options) => void} write
 * @property {() => unknown} read Throws an error that completes a sentence about the field.
 */

/** @type {(field: Field) => Control} */
function numberControl({ kind, min = 0, max, value, placeholder = "" }) {
  const step = kind === "whole" ? "1" : "any";
  const limits = { min: `${min}`, ...(max === undefined ? {} : { max: `${max}` }) };
  const input = element("input", { type: "number", step, placeholder, ...limits });
  input.required = value !== undefined;
  const isOpen = max === undefined || max === Number.MAX_SAFE_INTEGER;
  const range = isOpen ? `of ${min} or more` : `from ${min} to ${number(max)}`;
  return {
    input,
    write: (now) => (input.value = now ?? ""),
    read() {
      if (input.validity.valid) return input.value === "" ? undefined : input.valueAsNumber;
      throw new Error(`must be a ${kind === "whole" ? "whole " : ""}number ${range}`);
    },
  };
}

/** @type {(field: Field) => Control} */
function choiceControl({ choices = [] }) {
  const input = element("select", {});
  /** @type {Choices} */
  let listed = [];
  return {
    input,
    write(now, values) {
      listed = typeof choices === "function" ? choices(values) : choices;
      const labels = listed.map(([, label]) => label);
      if (`${labels}` !== `${[...input.options].map(({ text }) => text)}`) {
        input.replaceChildren(...labels.map((label) => element("option", {}, label)));
      }
      input.selectedIndex = listed.findIndex(([value]) => value === now);
    },
    read: () => listed[input.selectedIndex]?.[0],
  };
}

/** @type {() => Control} */
function flagControl() {
  const input = element("input", { type: "checkbox" });
  return { input, write: (now) => (input.checked = now), read: () => input.checked };
}

/** @type {(field: Field) => Control} */
function textControl({ placeholder = "" }) {
  const input = element("input", { type: "text", placeholder, spellcheck: "false" });
  return { input, write: (now) => (input.value = now ?? ""), read: () => input.value || undefined };
}

/** @type {() => Control} A list of lists of cells, as JSON. */
function listControl() {
  const input = element("textarea", { rows: "3", spellcheck: "false" });
  /** @type {(list: unknown, depth: number) => boolean} */
  const nests = (list, depth) =>
    depth ? Array.isArray(list) && list.every((x) => nests(x, depth - 1)) : Number.isInteger(list);
  return {
    input,
    write: (now) => (input.value = JSON.stringify(now)),
    read() {
      try {
        const list = JSON.parse(input.value);
        if (nests(list, 3)) return list;
      } catch {
        // The example below explains more than the parser would.
      }
      throw new Error("must be lists of [row, col], such as [[[0,0],[0,1]], [[1,1]]]");
    },
  };
}

/** @type {(field: Field) => Control} A square of boxes around a cell. */
function offsetsControl({ label, max = 0 }) {
  const steps = Array.from({ length: 2 * max + 1 }, (_, i) => i - max);
  const offsets = steps.flatMap((down) => steps.map((right) => [down, right]));
  const boxes = offsets.map(([down, right]) =>
    element("input", { type: "checkbox", "aria-label": `${down} down, ${right} right` }),
  );
  return {
    input: element("div", { role: "group", "aria-label": label }, ...boxes),
    write(now) {
      const chosen = new Set(now.map(String));
      boxes.forEach((box, i) => (box.checked = chosen.has(String(offsets[i]))));
    },
    read() {
      if (!boxes.some((box) => box.checked)) throw new Error("must have at least one cell");
      return offsets.filter((_, i) => boxes[i].checked);
    },
  };
}

export const CONTROLS = {
  whole: numberControl,
  decimal: numberControl,
  choice: choiceControl,
  flag: flagControl,
  text: textControl,
  list: listControl,
  offsets: offsetsControl,
};
