// A scene from afar, with a pixel for each cell.

/** @import { Scene } from "../problems/problem.js" */
import { context2d } from "./pen.js";

const canvas = document.createElement("canvas");
/** @type {Scene | undefined} What the canvas shows. */
let drawn;

/**
 * The picture is valid until the next call for another scene.
 * @param {Scene} scene
 * @param {{ rows: number, cols: number }} size
 */
export function bitmapOf(scene, { rows, cols }) {
  if (scene === drawn) return canvas;
  const image = new ImageData(cols, rows);
  const pixels = new DataView(image.data.buffer);
  for (let cell = 0; cell < rows * cols; cell++) {
    pixels.setInt32(4 * cell, (scene.look(cell).color << 8) | 255);
  }
  Object.assign(canvas, { width: cols, height: rows });
  context2d(canvas).putImageData(image, 0, 0);
  drawn = scene;
  return canvas;
}
