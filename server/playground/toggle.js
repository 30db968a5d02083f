// POST /toggle: Lights Out, with a ring on every bulb to press.

/** @import { Tile } from "./pen.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { Grid } from "./grid.js";
import { INK, MARK, framed } from "./pen.js";

const ON = 0xffc24b;
const OFF = 0x232d4b;
/** Unlike the mark's own colour, this stands out against both by lightness alone. */
const MARKED_FROM_AFAR = 0x2a7de1;
const KEY = new Path2D("M-32-44H32q12 0 12 12V32q0 12-12 12H-32q-12 0-12-12V-32q0-12 12-12Z");

/** @type {(color: number) => Tile} */
const keyTile = (color) => (pen) => pen.shape(color, KEY);
const onTile = keyTile(ON);
const offTile = keyTile(OFF);

/** @type {(tile: Tile) => Tile} */
const ringed = (tile) => (pen) => {
  tile(pen);
  pen.disc(INK, 25);
  pen.disc(MARK, 20);
  pen.disc(INK, 11);
};

/** @type {Puzzle["scene"]} */
function scene(grid, reply) {
  const { cells } = grid;
  const marked = grid.mask(reply?.conflict ?? reply?.presses);
  const mark = reply?.conflict
    ? { name: "Conflict", words: ", in the conflict", around: framed }
    : { name: "Press", words: ", press it", around: ringed };
  return {
    tile(cell) {
      const bulb = cells[cell] ? onTile : offTile;
      return marked[cell] ? mark.around(bulb) : bulb;
    },
    color(cell) {
      if (marked[cell]) return MARKED_FROM_AFAR;
      return cells[cell] ? ON : OFF;
    },
    describe: (cell) => (cells[cell] ? "on" : "off") + (marked[cell] ? mark.words : ""),
    legend: { [mark.name]: mark.around(offTile), On: onTile, Off: offTile },
  };
}

/** @param {string} picture */
const board = (picture) => Grid.fromPicture(picture, { O: 1, ".": 0 });
/** @param {number} side */
const allOn = (side) => new Grid(side, side, new Int16Array(side * side).fill(1));

/** @type {Puzzle} */
export const toggle = {
  name: "toggle",
  title: "Lights Out",
  rules:
    "Pressing a bulb flips it and the bulbs above, below, left and right of it. " +
    "What are the fewest presses that turn them all off?",
  unit: ["press", "presses"],
  scene,
  densities: { presses: 0.5 },
  tools: [
    {
      name: "Play",
      help: "Press a bulb to flip it and its neighbours.",
      icon: ringed(onTile),
      begin: (grid) => (cell) => {
        for (const flipped of [cell, ...grid.neighbours(cell)]) grid.cells[flipped] ^= 1;
      },
    },
    {
      name: "Edit bulbs",
      help: "Switch single bulbs. Not every board can be cleared.",
      icon: onTile,
      paints: true,
      begin(grid, first) {
        const state = 1 - grid.cells[first];
        return (cell) => (grid.cells[cell] = state);
      },
    },
  ],
  examples: [
    {
      name: "Heart",
      grid: board(`
        .............
        ...OO...OO...
        ..OOOO.OOOO..
        ..OOOOOOOOO..
        ...OOOOOOO...
        ....OOOOO....
        .....OOO.....
        ......O......`),
    },
    { name: "Classic", grid: allOn(5) },
    { name: "Fractal", grid: allOn(127) },
    { name: "Impossible", grid: board("O.... ..... ..O.. ..... .....") },
    { name: "Hard to prove", random: { rows: 159, cols: 159, seed: 1 } },
    { name: "1000 × 1000", random: { rows: 1000, cols: 1000, seed: 1 } },
  ],
};
