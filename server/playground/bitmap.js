// A scene from afar, with a pixel for each cell.

/** @import { Grid } from "./grid.js" */
/** @import { Scene } from "./puzzle.js" */
import { context2d } from "./pen.js";

/** No cell holds this. */
const UNDRAWN = -2;

export class Bitmap {
  canvas = document.createElement("canvas");
  #cells;
  #scene;
  #image;
  /** What each cell held when its pixel was set. */
  #drawn;

  /**
   * @param {Grid} grid
   * @param {Scene} scene
   */
  constructor({ rows, cols, cells }, scene) {
    this.canvas.width = cols;
    this.canvas.height = rows;
    this.#cells = cells;
    this.#scene = scene;
    this.#image = new ImageData(cols, rows);
    this.#drawn = new Int16Array(cells.length).fill(UNDRAWN);
  }

  /** Colours the cells that changed. Finding them costs far less than colouring all. */
  update() {
    const [cells, drawn] = [this.#cells, this.#drawn];
    const pixels = new DataView(this.#image.data.buffer);
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell] !== drawn[cell])
        pixels.setInt32(4 * cell, (this.#scene.color(cell) << 8) | 255);
    }
    drawn.set(cells);
    context2d(this.canvas).putImageData(this.#image, 0, 0);
  }
}
