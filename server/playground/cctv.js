// POST /cctv: cameras, their lines of sight and the cells that they miss.

/** @import { Tile } from "./pen.js" */
/** @import { Puzzle, Tool } from "./puzzle.js" */
import { Grid } from "./grid.js";
import { FLOOR, INK, WALL, WHITE, wallTile } from "./pen.js";

const EMPTY = 0;
const WALL_CELL = 6;
const SEEN = 0x1c4577;
const SIGHT = 0x5ba4e6;
const BLIND = 0xffa43b;

/** @type {Record<string, number>} A set of ways is a sum of these bits. */
const WAYS = { N: 1, E: 2, S: 4, W: 8 };
const { N, E, S, W } = WAYS;

const CROSS = new Path2D("M-14-14L14 14M14-14L-14 14");
/** @type {Record<string, Path2D>} */
const ARROWS = {
  N: new Path2D("M0-50L17-25H-17Z"),
  E: new Path2D("M50 0L25 17V-17Z"),
  S: new Path2D("M0 50L17 25H-17Z"),
  W: new Path2D("M-50 0L-25 17V-17Z"),
};

/** The types of camera from 1 to 5, each with one of its facings. */
const CAMERAS = [
  { sees: "one way", facing: "E" },
  { sees: "opposite ways", facing: "EW" },
  { sees: "at a right angle", facing: "NE" },
  { sees: "three ways", facing: "NEW" },
  { sees: "all four ways", facing: "NESW" },
];

/** @type {Tile} */
const floorTile = (pen) => pen.fill(FLOOR);

/** @type {Tile} */
function blindTile(pen) {
  pen.fill(BLIND);
  pen.stroke(0x7a3d00, CROSS, 7);
}

/** @type {(sight: number) => Tile} */
const seenTile = (sight) => (pen) => {
  pen.fill(SEEN);
  if (sight & (E | W)) pen.fill(SIGHT, 100, 5);
  if (sight & (N | S)) pen.fill(SIGHT, 5, 100);
};

/** @type {(type: number, facing: string) => Tile} */
const cameraTile = (type, facing) => (pen) => {
  pen.fill(SEEN);
  for (const way of facing) pen.shape(WHITE, ARROWS[way]);
  pen.disc(SEEN, 29);
  pen.disc(WHITE, 25);
  pen.label(INK, type);
};

/**
 * For each cell, the ways in which a line of sight leaves it. One pass carries them south and
 * east and another north and west, so the cost does not grow with the number of cameras.
 * @param {Grid} grid
 * @param {[number, number, string][]} cameras
 */
function traceSight(grid, cameras) {
  const { cols, cells } = grid;
  const sight = new Uint8Array(cells.length);
  for (const camera of cameras) {
    const cell = grid.index(camera);
    for (const way of camera[2]) sight[cell] |= WAYS[way];
  }
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] === WALL_CELL) continue;
    if (cell >= cols) sight[cell] |= sight[cell - cols] & S;
    if (cell % cols > 0) sight[cell] |= sight[cell - 1] & E;
  }
  for (let cell = cells.length - 1; cell >= 0; cell--) {
    if (cells[cell] === WALL_CELL) continue;
    if (cell + cols < cells.length) sight[cell] |= sight[cell + cols] & N;
    if (cell % cols < cols - 1) sight[cell] |= sight[cell + 1] & W;
  }
  return sight;
}

/** @type {Puzzle["scene"]} */
function scene(grid, reply) {
  const { cells } = grid;
  const cameras = reply?.cameras ?? [];
  const sight = traceSight(grid, cameras);
  const facings = new Array(cells.length);
  for (const camera of cameras) facings[grid.index(camera)] = camera[2];
  const unseen = reply
    ? { tile: blindTile, color: BLIND, words: "blind" }
    : { tile: floorTile, color: FLOOR, words: "empty" };
  return {
    tile(cell) {
      if (cells[cell] === WALL_CELL) return wallTile;
      if (cells[cell] !== EMPTY) return cameraTile(cells[cell], facings[cell] ?? "");
      return sight[cell] ? seenTile(sight[cell]) : unseen.tile;
    },
    color(cell) {
      if (cells[cell] === WALL_CELL) return WALL;
      if (cells[cell] !== EMPTY) return WHITE;
      return sight[cell] ? SEEN : unseen.color;
    },
    describe(cell) {
      if (cells[cell] === WALL_CELL) return "wall";
      if (cells[cell] === EMPTY) return sight[cell] ? "seen" : unseen.words;
      return `camera of type ${cells[cell]}` + (facings[cell] ? `, facing ${facings[cell]}` : "");
    },
    legend: { Camera: cameraTile(1, "E"), Seen: seenTile(E), Blind: blindTile, Wall: wallTile },
  };
}

/**
 * Strokes that put a value in cells, or clear it from them if they start on one.
 * @param {number} value
 * @returns {Tool["begin"]}
 */
function putOrClear(value) {
  return ({ cells }, first) => {
    if (cells[first] !== value) return (cell) => (cells[cell] = value);
    return (cell) => {
      if (cells[cell] === value) cells[cell] = EMPTY;
    };
  };
}

/** @type {Puzzle} */
export const cctv = {
  name: "cctv",
  title: "Aim the cameras",
  rules:
    "A camera turns in steps of 90° and sees along its row and column, past other cameras, up " +
    "to a wall. Which facings leave the fewest empty cells unseen?",
  unit: ["blind cell", "blind cells"],
  scene,
  densities: { walls: 0.1, cameras: 0.05 },
  tools: [
    ...CAMERAS.map(({ sees, facing }, i) => ({
      name: `Camera ${i + 1}`,
      help: `Place or remove a camera that sees ${sees}.`,
      icon: cameraTile(i + 1, facing),
      iconOnly: true,
      begin: putOrClear(i + 1),
    })),
    {
      name: "Wall",
      help: "Drag to build walls. Start on a wall to erase.",
      icon: wallTile,
      paints: true,
      begin: putOrClear(WALL_CELL),
    },
  ],
  examples: [
    {
      name: "Museum",
      grid: Grid.fromPicture(
        `
        3...#......#..3
        ....#.4....#4..
        .4..........1..
        ..3.#...5..#...
        #.###.3....##.#
        ..4....##.4....
        .......##....2.
        ###.#....4.#...
        .2..#5.....#.##
        ...4.........3.
        3...#..2..1#4..`,
        { "#": WALL_CELL, ".": EMPTY },
      ),
    },
    { name: "Depot", random: { rows: 40, cols: 56, seed: 1, walls: 0.08, cameras: 0.08 } },
    {
      name: "Open hall",
      random: { rows: 200, cols: 280, seed: 1, walls: 0.01, cameras: 0.01 },
    },
    { name: "1000 × 1000", random: { rows: 1000, cols: 1000, seed: 1 } },
  ],
};
