// Edits that keep a brightness map true to its lamps. Each visits only the cells whose light it
// may change, so that they are as quick on a large map as on a small one.

/** @import { Grid } from "./grid.js" */

export const WALL_CELL = -1;

/**
 * Lets light flow outward from some cells, brightest first.
 * @param {Grid} grid
 * @param {number[]} sources
 */
function spread(grid, sources) {
  const { cells } = grid;
  /** @type {number[][]} */
  const byLevel = [];
  for (const cell of sources) if (cells[cell] > 0) (byLevel[cells[cell]] ??= []).push(cell);
  for (let level = byLevel.length - 1; level > 1; level--) {
    for (const cell of byLevel[level] ?? []) {
      for (const next of grid.neighbours(cell)) {
        if (cells[next] === WALL_CELL || cells[next] >= level - 1) continue;
        cells[next] = level - 1;
        (byLevel[level - 1] ??= []).push(next);
      }
    }
  }
}

/**
 * Darkens a cell and all that it may have lit. None of the latter is a lamp, since each had a
 * brighter neighbour.
 * @param {Grid} grid
 * @param {number} start
 * @returns {number[]} The cells around the dark patch, from which light can flow back.
 */
function darken(grid, start) {
  const { cells } = grid;
  const rim = [];
  const queue = [[start, cells[start]]];
  cells[start] = 0;
  for (const [cell, level] of queue) {
    for (const next of grid.neighbours(cell)) {
      if (cells[next] <= 0) continue;
      if (cells[next] === level - 1) {
        queue.push([next, level - 1]);
        cells[next] = 0;
      } else {
        rim.push(next);
      }
    }
  }
  return rim;
}

/**
 * Takes away the lamp on a cell, or else puts one there.
 * @param {Grid} grid
 * @param {number} cell
 * @param {number} brightness
 */
export function switchLamp(grid, cell, brightness) {
  const { cells } = grid;
  const isLamp = cells[cell] > 0 && grid.neighbours(cell).every((n) => cells[n] <= cells[cell]);
  if (isLamp) {
    spread(grid, darken(grid, cell));
  } else {
    cells[cell] = Math.max(cells[cell], brightness);
    spread(grid, [cell, ...grid.neighbours(cell)]);
  }
}

/**
 * @param {Grid} grid
 * @param {number} cell
 */
export function buildWall(grid, cell) {
  const rim = darken(grid, cell);
  grid.cells[cell] = WALL_CELL;
  spread(grid, rim);
}

/**
 * @param {Grid} grid
 * @param {number} cell
 */
export function removeWall(grid, cell) {
  if (grid.cells[cell] !== WALL_CELL) return;
  grid.cells[cell] = 0;
  spread(grid, grid.neighbours(cell));
}

/**
 * Turns a plan that holds only walls and lamps into the map that they make.
 * @param {Grid} grid
 */
export function lightUp(grid) {
  spread(grid, [...grid.cells.keys()]);
  return grid;
}
