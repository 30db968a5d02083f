// POST /cctv/place: where to mount cameras, and which way to point them.

/** @import { Device } from "./placement-scene.js" */
import { faintlyCrossed, plain } from "../board/looks.js";
import { INK, palette } from "../board/palette.js";
import { WALL, cones } from "./cones.js";
import { GALLERY, floor } from "./floors.js";
import { placement } from "./placement.js";

const BODY = new Path2D("M-22-8H22V38H-22ZM-9-8L-24-42H24L9-8Z");
const TURNS = Array.from({ length: 356 }, (_, i) => i + 5).filter((turn) => 360 % turn === 0);

/** @type {Device} */
const camera = {
  unit: ["camera", "cameras"],
  member: "cameras",
  column: "heading",
  wall: WALL,
  sites: "walls",
  field: {
    name: "toolHeading",
    label: "Heading",
    help: "In degrees, clockwise from up.",
    kind: "whole",
    max: 359,
    value: 90,
  },
  tile: (heading, color, fov) => (pen) => {
    if (fov === 360) {
      pen.disc(INK, 40);
      pen.disc(color, 33);
      pen.disc(INK, 14);
    } else {
      pen.turn(heading);
      pen.stroke(INK, BODY, 14);
      pen.shape(color, BODY);
    }
  },
  covered: () => plain(palette.watched, "seen"),
  uncovered: () => faintlyCrossed(palette.blind, "not seen"),
  overlay: cones,
};

export const placeCameras = placement(camera, {
  path: "cctv/place",
  title: "Place cameras",
  rules:
    "Draw or open a floor, and get the fewest cameras that watch it all. " +
    "Point at one to see its view, or drag it.",
  settings: [
    { name: "fov", label: "Field of view, °", kind: "whole", min: 1, max: 360, value: 90 },
    { name: "range", label: "Range, cells", kind: "whole", min: 1, max: 1500, value: 20 },
    {
      name: "turn",
      label: "Turns by",
      kind: "choice",
      value: 45,
      choices: TURNS.map((turn) => [turn, `${turn}°`]),
    },
  ],
  examples: [
    { name: "Gallery", draft: floor(GALLERY.replace(/[!x]/g, "."), WALL) },
    {
      name: "Budget",
      draft: floor(GALLERY, WALL, { aim: "count", count: 5, installed: [[25, 24, 0]] }),
    },
    { name: "Warehouse", random: { plan: "warehouse", rows: 48, cols: 72, seed: 1 } },
    { name: "1000 × 1000", random: { rows: 1000, cols: 1000, seed: 1 } },
  ],
});
