// Draws one cell at a time, on a square from -50 to 50 whatever its size on the screen.
//
// A board is dark in both themes, because light is what it shows. Marks differ in shape as well as
// colour, and the colours are blues and oranges, which colour-blind eyes also tell apart.

/** @typedef {(pen: Pen) => void} Tile */

export const INK = 0x0b1020;
export const FLOOR = 0x182038;
export const WALL = 0x6b7690;
export const WHITE = 0xffffff;
export const MARK = 0x4fd8ff;

const SMALLEST_LABELLED_CELL = 18;

/** @param {number} color */
export function css(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

export class Pen {
  #context;
  #labels;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} cellSize In CSS pixels.
   */
  constructor(context, cellSize) {
    this.#context = context;
    this.#labels = cellSize >= SMALLEST_LABELLED_CELL;
    context.font = `600 40px ${getComputedStyle(document.body).fontFamily}`;
    context.textAlign = "center";
  }

  /**
   * Draws a tile on a rectangle of the canvas.
   * @param {Tile} tile
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  draw(tile, x, y, width, height) {
    this.#context.setTransform(width / 100, 0, 0, height / 100, x + width / 2, y + height / 2);
    tile(this);
  }

  /** @param {number} color */
  fill(color, width = 100, height = 100) {
    this.#context.fillStyle = css(color);
    this.#context.fillRect(-width / 2, -height / 2, width, height);
  }

  /**
   * @param {number} color
   * @param {number} radius
   */
  disc(color, radius) {
    this.#context.fillStyle = css(color);
    this.#context.beginPath();
    this.#context.arc(0, 0, radius, 0, 2 * Math.PI);
    this.#context.fill();
  }

  /**
   * @param {number} color
   * @param {Path2D} path
   */
  shape(color, path) {
    this.#context.fillStyle = css(color);
    this.#context.fill(path);
  }

  /**
   * @param {number} color
   * @param {Path2D} path
   * @param {number} width
   */
  stroke(color, path, width) {
    this.#context.strokeStyle = css(color);
    this.#context.lineWidth = width;
    this.#context.stroke(path);
  }

  /**
   * Writes a number, if the cell is large enough to read it.
   * @param {number} color
   * @param {number} value
   */
  label(color, value, maxWidth = 84) {
    if (!this.#labels) return;
    this.#context.fillStyle = css(color);
    this.#context.fillText(String(value), 0, 14, maxWidth);
  }
}

const BRICKS = new Path2D("M-50-17H50M-50 17H50M0-50V-17M-25-17V17M25-17V17M0 17V50");
const FRAME = new Path2D("M-43-43H43V43H-43Z");

/** @type {Tile} */
export function wallTile(pen) {
  pen.fill(WALL);
  pen.stroke(0x566079, BRICKS, 4);
}

/**
 * A tile in the frame that marks a conflict.
 * @param {Tile} tile
 * @returns {Tile}
 */
export function framed(tile) {
  return (pen) => {
    tile(pen);
    pen.stroke(INK, FRAME, 14);
    pen.stroke(MARK, FRAME, 9);
  };
}

/**
 * A tile as a picture for a button or a legend.
 * @param {Tile} tile
 */
export function swatch(tile) {
  const canvas = document.createElement("canvas");
  canvas.className = "swatch";
  canvas.width = canvas.height = 64;
  const pen = new Pen(context2d(canvas), 64);
  pen.draw(() => pen.fill(INK), 0, 0, 64, 64);
  pen.draw(tile, 0, 0, 64, 64);
  return canvas;
}

/** @param {HTMLCanvasElement} canvas */
export function context2d(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
