/** @typedef {[row: number, col: number, ...rest: unknown[]]} Place An entry of a reply's list. */

/** A rectangle of integers. A cell is named by its index in reading order. */
export class Grid {
  /**
   * @param {number} rows
   * @param {number} cols
   */
  constructor(rows, cols, cells = new Int16Array(rows * cols)) {
    this.rows = rows;
    this.cols = cols;
    this.cells = cells;
  }

  /** @param {number[][]} rows */
  static fromRows(rows) {
    const grid = new Grid(rows.length, rows[0].length);
    rows.forEach((row, r) => grid.cells.set(row, r * grid.cols));
    return grid;
  }

  /**
   * @param {string} picture A word for each row and a character for each cell.
   * @param {Record<string, number>} values What the characters other than digits stand for.
   */
  static fromPicture(picture, values) {
    const words = picture.trim().split(/\s+/);
    return Grid.fromRows(words.map((word) => [...word].map((c) => values[c] ?? Number(c))));
  }

  copy() {
    return new Grid(this.rows, this.cols, this.cells.slice());
  }

  /** The request body for this grid. */
  toBody() {
    const rows = Array.from({ length: this.rows }, (_, r) =>
      this.cells.subarray(r * this.cols, (r + 1) * this.cols).join(),
    );
    return `{"grid":[[${rows.join("],[")}]]}`;
  }

  /** @param {Place} place */
  index(place) {
    return place[0] * this.cols + place[1];
  }

  /**
   * @param {number} cell
   * @returns {[row: number, col: number]}
   */
  place(cell) {
    return [Math.floor(cell / this.cols), cell % this.cols];
  }

  /** @param {number} cell */
  neighbours(cell) {
    const col = cell % this.cols;
    const found = [];
    if (cell >= this.cols) found.push(cell - this.cols);
    if (col > 0) found.push(cell - 1);
    if (col < this.cols - 1) found.push(cell + 1);
    if (cell + this.cols < this.cells.length) found.push(cell + this.cols);
    return found;
  }

  /**
   * The cells on a straight line, without its first.
   * @param {number} from
   * @param {number} to
   */
  line(from, to) {
    const [row, col] = this.place(from);
    const [lastRow, lastCol] = this.place(to);
    const steps = Math.max(Math.abs(lastRow - row), Math.abs(lastCol - col));
    return Array.from({ length: steps }, (_, step) => {
      const part = (step + 1) / steps;
      return this.index([
        Math.round(row + (lastRow - row) * part),
        Math.round(col + (lastCol - col) * part),
      ]);
    });
  }

  /**
   * 1 for each listed cell and 0 for the others.
   * @param {Place[]} places
   */
  mask(places = []) {
    const mask = new Uint8Array(this.cells.length);
    for (const place of places) mask[this.index(place)] = 1;
    return mask;
  }
}
