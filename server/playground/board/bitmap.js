// A scene from afar, with a pixel for each cell.

/** @import { Scene } from "../problems/problem.js" */
import { context2d } from "./pen.js";

const canvas = document.createElement("canvas");
/** @type {{ scene: Scene, image: ImageData, layers: Int16Array[] } | undefined} As last drawn. */
let drawn;

/** @type {(scene: Scene, pixels: DataView, cell: number) => void} */
const paint = (scene, pixels, cell) =>
  pixels.setInt32(4 * cell, (scene.look(cell).color << 8) | 255);

/** @type {(scene: Scene, rows: number, cols: number) => NonNullable<typeof drawn>} */
function paintAll(scene, rows, cols) {
  const image = new ImageData(cols, rows);
  const pixels = new DataView(image.data.buffer);
  for (let cell = 0; cell < rows * cols; cell++) paint(scene, pixels, cell);
  return { scene, image, layers: (scene.layers ?? []).map(({ cells }) => cells.slice()) };
}

/**
 * Colours the cells that a stroke has changed. Finding them costs far less than colouring all.
 * @type {(last: NonNullable<typeof drawn>) => boolean}
 */
function paintChanges({ scene, image, layers }) {
  const pixels = new DataView(image.data.buffer);
  let changed = false;
  for (const [i, { cells }] of (scene.layers ?? []).entries()) {
    const before = layers[i];
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] === before[cell]) continue;
      before[cell] = cells[cell];
      paint(scene, pixels, cell);
      changed = true;
    }
  }
  return changed;
}

/**
 * The picture is valid until the next call.
 * @param {Scene} scene
 * @param {{ rows: number, cols: number }} size
 */
export function bitmapOf(scene, { rows, cols }) {
  if (drawn?.scene !== scene) {
    drawn = paintAll(scene, rows, cols);
    Object.assign(canvas, { width: cols, height: rows });
  } else if (!paintChanges(drawn)) {
    return canvas;
  }
  context2d(canvas).putImageData(drawn.image, 0, 0);
  return canvas;
}
