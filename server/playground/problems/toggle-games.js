// Known games of the Lights Out family, as sizes and settings.

/** @import { Preset } from "./problem.js" */
import { Grid } from "../state/grid.js";

/** @param {string} keys A word for each move, of the cells that it changes on a 3 × 3 keypad. */
const onKeypad = (keys) =>
  keys
    .split(" ")
    .map((move) => [...move].map((key) => [Math.floor((+key - 1) / 3), (+key - 1) % 3]));

/** @param {number} count In a row, each turning itself and its neighbours. */
const cubes = (count) => {
  const all = Array.from({ length: count }, (_, col) => col);
  return all.map((col) => all.filter((c) => Math.abs(c - col) <= 1).map((c) => [0, c]));
};

/** A level from the generator could be cleared, which would miss the point of this game. */
const COINS = "01011000 01100110 01001100 11101100 01101011 01111100 11000111 10001011";

/** @type {Preset[]} */
export const games = [
  { name: "Lights Out", rows: 5, cols: 5, options: {} },
  { name: "Lights Out 2000", rows: 5, cols: 5, options: { states: 3 } },
  { name: "Mini Lights Out", rows: 4, cols: 4, options: { wrap: true } },
  { name: "Lights Out Deluxe, X", rows: 6, cols: 6, options: { press: "x" } },
  {
    name: "Merlin’s Magic Square",
    rows: 3,
    cols: 3,
    options: {
      press: "moves",
      target: 1,
      moves: onKeypad("1245 123 2356 147 24568 369 4578 789 5689"),
    },
    layers: { target: Grid.fromPicture("111 101 111", Number) },
  },
  { name: "Alien Tiles", rows: 7, cols: 7, options: { press: "cross", states: 4 } },
  {
    name: "Flip, odd shapes",
    rows: 3,
    cols: 3,
    options: { press: "moves", moves: onKeypad("125 2346 35 1457 2569 368 478 5789 69") },
  },
  {
    name: "Turning cubes",
    rows: 1,
    cols: 5,
    options: { press: "moves", moves: cubes(5), states: 4 },
  },
  {
    name: "Coin flips",
    rows: 8,
    cols: 8,
    options: { press: "lines", goal: "closest" },
    layers: { grid: Grid.fromPicture(COINS, Number) },
  },
];
