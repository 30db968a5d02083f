// Where a grid lies on a canvas, in CSS pixels.

const MARGIN = 12;
const LARGEST_CELL = 96;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Viewport {
  width = 0;
  height = 0;
  rows = 1;
  cols = 1;
  /** The side of a cell. */
  scale = 1;
  /** The grid's top left corner. */
  x = 0;
  y = 0;

  /** The scale at which the whole grid shows. */
  get #fitting() {
    const across = (this.width - 2 * MARGIN) / this.cols;
    const down = (this.height - 2 * MARGIN) / this.rows;
    return clamp(Math.min(across, down), 0.01, LARGEST_CELL);
  }

  get fits() {
    return this.scale <= this.#fitting;
  }

  /** The first row and column on the canvas, and those just past the last. */
  get visible() {
    return {
      top: Math.max(0, Math.floor(-this.y / this.scale)),
      left: Math.max(0, Math.floor(-this.x / this.scale)),
      bottom: Math.min(this.rows, Math.ceil((this.height - this.y) / this.scale)),
      right: Math.min(this.cols, Math.ceil((this.width - this.x) / this.scale)),
    };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const fitted = this.fits || this.width === 0;
    this.width = width;
    this.height = height;
    this.zoom(fitted ? 0 : 1);
  }

  fit() {
    this.zoom(0);
  }

  /**
   * Zooms about a point, as far as the limits allow.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, this.#fitting, LARGEST_CELL);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  /**
   * Moves the grid, but never away from the canvas.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    /** @type {(start: number, spare: number) => number} */
    const keep = (start, spare) =>
      spare >= 2 * MARGIN ? spare / 2 : clamp(start, spare - MARGIN, MARGIN);
    this.x = keep(this.x + dx, this.width - this.cols * this.scale);
    this.y = keep(this.y + dy, this.height - this.rows * this.scale);
  }

  /**
   * The middle of a cell.
   * @param {number} cell
   */
  centre(cell) {
    return {
      x: this.x + ((cell % this.cols) + 0.5) * this.scale,
      y: this.y + (Math.floor(cell / this.cols) + 0.5) * this.scale,
    };
  }

  /**
   * Brings a cell to the middle, if it is off the canvas or near its edge.
   * @param {number} cell
   */
  reveal(cell) {
    const { x, y } = this.centre(cell);
    /** @type {(at: number, size: number) => number} */
    const shift = (at, size) => (at < this.scale || at > size - this.scale ? size / 2 - at : 0);
    this.pan(shift(x, this.width), shift(y, this.height));
  }

  /** @param {{ x: number, y: number }} point */
  cellAt({ x, y }) {
    const row = Math.floor((y - this.y) / this.scale);
    const col = Math.floor((x - this.x) / this.scale);
    const inside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return inside ? row * this.cols + col : undefined;
  }
}
