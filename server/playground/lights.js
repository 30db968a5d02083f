// POST /lights: lamps on a heat map.

/** @import { Tile } from "./pen.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { Grid } from "./grid.js";
import { WALL_CELL, buildWall, lightUp, removeWall, switchLamp } from "./lights-edit.js";
import { FLOOR, INK, MARK, WALL, WHITE, framed, wallTile } from "./pen.js";

/** From dark to the brightest cell. Each is lighter than the last. */
const HEAT = [FLOOR, 0x43276f, 0x8f3277, 0xd9545a, 0xf9963f, 0xffd670];
const RAYS = new Path2D(
  "M0-34V-46M0 34V46M-34 0H-46M34 0H46M24 24l9 9M-24 24l-9 9M24-24l9-9M-24-24l-9-9",
);

/** @param {number} share Of the brightest cell, from 0 to 1. */
function heat(share) {
  const position = Math.min(share, 1) * (HEAT.length - 1);
  const stop = Math.min(Math.floor(position), HEAT.length - 2);
  const channel = (/** @type {number} */ shift) => {
    const [from, to] = [(HEAT[stop] >> shift) & 255, (HEAT[stop + 1] >> shift) & 255];
    return Math.round(from + (to - from) * (position - stop)) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** @type {(level: number, share: number) => Tile} */
const litTile = (level, share) => (pen) => {
  pen.fill(heat(share));
  if (level > 0) pen.label(share > 0.55 ? INK : WHITE, level);
};

/** @type {(level: number, share: number) => Tile} */
const lampTile = (level, share) => (pen) => {
  pen.fill(heat(share));
  pen.stroke(INK, RAYS, 6);
  pen.disc(INK, 30);
  pen.disc(WHITE, 26);
  pen.label(INK, level, 46);
};

/** @type {Puzzle["scene"]} */
function scene(grid, reply) {
  const { cells } = grid;
  const lamps = grid.mask(reply?.lamps);
  const conflict = grid.mask(reply?.conflict);
  let brightest = 1;
  for (let cell = 0; cell < cells.length; cell++) brightest = Math.max(brightest, cells[cell]);
  const colors = Array.from({ length: brightest + 1 }, (_, level) => heat(level / brightest));
  return {
    tile(cell) {
      if (cells[cell] === WALL_CELL) return wallTile;
      const tile = (lamps[cell] ? lampTile : litTile)(cells[cell], cells[cell] / brightest);
      return conflict[cell] ? framed(tile) : tile;
    },
    color(cell) {
      if (cells[cell] === WALL_CELL) return WALL;
      if (conflict[cell]) return MARK;
      return lamps[cell] ? WHITE : colors[Math.min(cells[cell], brightest)];
    },
    describe(cell) {
      if (cells[cell] === WALL_CELL) return "wall";
      const what = `${lamps[cell] ? "lamp of " : ""}brightness ${cells[cell]}`;
      return conflict[cell] ? `${what}, in the conflict` : what;
    },
    legend: {
      ...(reply?.conflict ? { Conflict: framed(litTile(0, 0)) } : { Lamp: lampTile(brightest, 1) }),
      Bright: litTile(brightest, 1),
      Dark: litTile(0, 0),
      Wall: wallTile,
    },
    dots: reply?.lamps,
    beacon: reply?.conflict && grid.index(reply.conflict[0]),
  };
}

/** @param {string} picture Walls, and lamps by their brightness. */
const plan = (picture) => lightUp(Grid.fromPicture(picture, { "#": WALL_CELL, ".": 0 }));

/** @type {Puzzle} */
export const lights = {
  name: "lights",
  title: "Find the lamps",
  rules:
    "A lamp’s light fades by 1 with each step and walks around walls, and a cell shows the " +
    "brightest light that reaches it. What are the fewest lamps that make exactly this map?",
  unit: ["lamp", "lamps"],
  scene,
  densities: { walls: 0.1, lamps: 0.04, brightness: 9 },
  tools: [
    {
      name: "Lamp",
      help: "Drop a lamp on a cell, or take one away.",
      icon: lampTile(9, 1),
      usesBrightness: true,
      begin: (grid, _, brightness) => (cell) => switchLamp(grid, cell, brightness),
    },
    {
      name: "Wall",
      help: "Drag to build walls. Start on a wall to erase.",
      icon: wallTile,
      paints: true,
      begin(grid, first) {
        const change = grid.cells[first] === WALL_CELL ? removeWall : buildWall;
        return (cell) => change(grid, cell);
      },
    },
    {
      name: "Set cell",
      help: "Set single cells. The map may become impossible.",
      icon: litTile(3, 0.4),
      paints: true,
      usesBrightness: true,
      begin: (grid, _, brightness) => (cell) => (grid.cells[cell] = brightness),
    },
  ],
  examples: [
    {
      name: "Gallery",
      grid: plan(`
        .....#.........
        .....#......5..
        .8...#.........
        ........###....
        .....#....#....
        ####.#....###.#
        .......6.......
        ...........#...
        ...####....#...
        .4....#....#.9.
        ......#....#...`),
    },
    {
      name: "Impossible",
      grid: Grid.fromPicture("2345432 345#543 4567651 345#543 2345432", { "#": WALL_CELL }),
    },
    {
      name: "1000 × 1000",
      random: { rows: 1000, cols: 1000, seed: 1, walls: 0.1, lamps: 0.0002, brightness: 120 },
    },
  ],
};
