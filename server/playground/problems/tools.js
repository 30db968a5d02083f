// The strokes that several problems share.

/** @import { Tool } from "./problem.js" */
import { wallLook } from "../board/looks.js";

/**
 * Puts a value in a layer's cells, or clears it from them if the stroke begins on one.
 * @param {string} layer
 * @param {number} [fixed] The value, if it is not that of the tool's field.
 * @param {number} [blank] What a cleared cell holds.
 * @returns {Tool["apply"]}
 */
export function putOrClear(layer, fixed, blank = 0) {
  return ({ draft, before, first, value }, cell) => {
    const put = fixed ?? value;
    const { cells } = draft.write(layer, blank);
    if ((before.layers[layer]?.cells[first] ?? blank) !== put) cells[cell] = put;
    else if (cells[cell] === put) cells[cell] = blank;
  };
}

/** @type {(apply: Tool["apply"]) => Tool} */
export const wallTool = (apply) => ({
  name: "Wall",
  help: "Drag to build walls. Start on a wall to erase.",
  icon: wallLook,
  paints: true,
  apply,
});
