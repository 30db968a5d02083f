// Draws a scene on the canvas: from close up as a tile for each visible cell, from afar as a bitmap.
// So a frame never costs more than a few thousand tiles or one scaled copy.

/** @import { Scene } from "./puzzle.js" */
import { Bitmap } from "./bitmap.js";
import { Grid } from "./grid.js";
import { INK, Pen, WHITE, context2d, css } from "./pen.js";
import { Viewport } from "./viewport.js";

const MOST_TILES = 4000;
const SMALLEST_TILE = 7;
const READABLE_TILE = 32;
const MOST_DOTS = 1000;
const DOT_RADIUS = 2;

export class Board {
  view = new Viewport();
  grid = new Grid(1, 1);
  /** @type {number | undefined} The cell under the mouse or the keyboard. */
  cursor;

  #context;
  #onDraw;
  #frame = 0;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Bitmap | undefined} */
  #bitmap;
  #bitmapIsCurrent = false;
  /** @type {number | undefined} */
  #singledOut;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(scene: Scene) => void} onDraw
   */
  constructor(canvas, onDraw) {
    this.canvas = canvas;
    this.#context = context2d(canvas);
    this.#onDraw = onDraw;
    new ResizeObserver(() => {
      this.view.resize(canvas.clientWidth, canvas.clientHeight);
      this.#draw();
    }).observe(canvas);
  }

  /**
   * Call this again after an edit, even if the scene is the same.
   * @param {Grid} grid
   * @param {Scene} scene
   */
  show(grid, scene) {
    if (grid.rows !== this.view.rows || grid.cols !== this.view.cols) {
      Object.assign(this.view, { rows: grid.rows, cols: grid.cols }).fit();
      this.cursor = undefined;
    }
    if (scene !== this.#scene) this.#bitmap = undefined;
    this.grid = grid;
    this.#scene = scene;
    this.#bitmapIsCurrent = false;
    this.#singledOut = undefined;
    this.redraw();
  }

  /**
   * Puts the cursor on a cell, close enough to read it.
   * @param {number} cell
   */
  moveTo(cell) {
    const { x, y } = this.view.centre(cell);
    if (!this.#closeUp) this.view.zoom(READABLE_TILE / this.view.scale, x, y);
    this.view.reveal(cell);
    this.cursor = cell;
    this.redraw();
  }

  /**
   * Moves to a cell and circles it until the next change.
   * @param {number} cell
   */
  singleOut(cell) {
    this.#singledOut = cell;
    this.moveTo(cell);
  }

  /** @param {number} factor 0 shows the whole grid. */
  zoom(factor) {
    this.view.zoom(factor);
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  get #closeUp() {
    const { scale, width, height, rows, cols } = this.view;
    const tiles = Math.min(rows, height / scale) * Math.min(cols, width / scale);
    return scale >= SMALLEST_TILE && tiles <= MOST_TILES;
  }

  #draw() {
    const scene = this.#scene;
    if (!scene) return;
    // Setting the size also clears the canvas.
    this.canvas.width = Math.round(this.view.width * devicePixelRatio);
    this.canvas.height = Math.round(this.view.height * devicePixelRatio);
    if (this.#closeUp) this.#drawTiles(scene);
    else this.#drawBitmap(scene);
    this.#drawPointers(this.#singledOut ?? (this.#closeUp ? undefined : scene.beacon));
    this.#onDraw(scene);
  }

  /** @param {Scene} scene */
  #drawTiles(scene) {
    const { x, y, scale, cols, visible } = this.view;
    // Edges fall on device pixels, which keeps the lines between tiles sharp and even.
    const xOf = (/** @type {number} */ col) => Math.round((x + col * scale) * devicePixelRatio);
    const yOf = (/** @type {number} */ row) => Math.round((y + row * scale) * devicePixelRatio);
    const gap = Math.ceil((scale * devicePixelRatio) / 64);
    const [left, top] = [xOf(visible.left) - gap, yOf(visible.top) - gap];
    this.#context.fillStyle = css(INK);
    this.#context.fillRect(left, top, xOf(visible.right) - left, yOf(visible.bottom) - top);
    const pen = new Pen(this.#context, scale);
    for (let row = visible.top; row < visible.bottom; row++) {
      const height = yOf(row + 1) - yOf(row) - gap;
      for (let col = visible.left; col < visible.right; col++) {
        const width = xOf(col + 1) - xOf(col) - gap;
        pen.draw(scene.tile(row * cols + col), xOf(col), yOf(row), width, height);
      }
    }
  }

  /** @param {Scene} scene */
  #drawBitmap(scene) {
    const { x, y, scale, rows, cols } = this.view;
    this.#bitmap ??= new Bitmap(this.grid, scene);
    if (!this.#bitmapIsCurrent) this.#bitmap.update();
    this.#bitmapIsCurrent = true;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    this.#context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    this.#context.drawImage(this.#bitmap.canvas, x, y, cols * scale, rows * scale);
    if (scale < 2 * DOT_RADIUS) this.#drawDots(scene.dots);
  }

  /** @param {Scene["dots"]} places */
  #drawDots(places = []) {
    if (places.length > MOST_DOTS) return;
    const path = new Path2D();
    for (const place of places) {
      const { x, y } = this.view.centre(this.grid.index(place));
      path.moveTo(x, y);
      path.arc(x, y, DOT_RADIUS, 0, 2 * Math.PI);
    }
    new Pen(this.#context, this.view.scale).shape(WHITE, path);
  }

  /** @param {number | undefined} circled */
  #drawPointers(circled) {
    const { scale } = this.view;
    const path = new Path2D();
    if (circled !== undefined) {
      const { x, y } = this.view.centre(circled);
      path.arc(x, y, Math.max(0.62 * scale, 14), 0, 2 * Math.PI);
    }
    if (this.cursor !== undefined && this.cursor !== circled) {
      const { x, y } = this.view.centre(this.cursor);
      path.rect(x - scale / 2, y - scale / 2, scale, scale);
    }
    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const pen = new Pen(this.#context, scale);
    pen.stroke(INK, path, 6);
    pen.stroke(WHITE, path, 3);
  }
}
