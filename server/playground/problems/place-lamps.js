// POST /lights/place: the fewest lamps that light a floor.

/** @import { Device } from "./placement-scene.js" */
import { faintlyCrossed, lampTile, litLook, topped } from "../board/looks.js";
import { blend, inkOn, palette } from "../board/palette.js";
import { CAVE, GALLERY, floor } from "./floors.js";
import { WALL } from "./lights-edit.js";
import { floorLook } from "./placement-scene.js";
import { placement } from "./placement.js";
import { putOrClear } from "./tools.js";

const BRIGHTNESS = /** @type {const} */ ({ kind: "whole", min: 1, max: 10000, value: 14 });
const FRAME = new Path2D("M-40-40H40V40H-40Z");

/** @type {NonNullable<Device["needing"]>} */
const needing = (need, look) =>
  topped(look, (pen) => pen.stroke(inkOn(look.color), FRAME, 5), `needs ${need}`);

/** @type {Device} */
const lamp = {
  unit: ["lamp", "lamps"],
  member: "lamps",
  column: "brightness",
  wall: WALL,
  sites: "any",
  field: { ...BRIGHTNESS, name: "toolBrightness", label: "Its brightness" },
  tile: lampTile,
  covered({ options: { brightness, level } }, light) {
    // The colours span the light that is enough, since any less has a look of its own.
    const share = Math.max(light - level + 1, 0) / Math.max(brightness - level + 1, 1);
    return litLook(blend(palette.glow, share), light);
  },
  uncovered: () => faintlyCrossed(palette.unlit, "too dark"),
  needing,
  tools: [
    {
      name: "Need",
      help: "Paint cells that need more light.",
      icon: () => needing(1, floorLook()),
      field: { ...BRIGHTNESS, name: "toolNeed", label: "At least", value: 11 },
      paints: true,
      apply(edit, cell) {
        if (edit.draft.grid.cells[cell] !== WALL) putOrClear("grid")(edit, cell);
      },
    },
  ],
};

export const placeLamps = placement(lamp, {
  path: "lights/place",
  title: "Place lamps",
  rules:
    "Draw or open a floor, and get the fewest lamps that light it. Light fades by 1 with each " +
    "step and walks around walls, as a Minecraft torch’s does.",
  settings: [
    { ...BRIGHTNESS, name: "brightness", label: "Lamp brightness" },
    { name: "level", label: "Light needed", kind: "whole", max: 10000, value: 1 },
  ],
  examples: [
    { name: "Cave", draft: floor(CAVE, WALL, { level: 5 }) },
    { name: "Budget", draft: floor(GALLERY, WALL, { level: 5, aim: "count", count: 5 }) },
    { name: "Offices", random: { rows: 80, cols: 120, seed: 1 } },
    { name: "1000 × 1000", random: { plan: "cave", rows: 1000, cols: 1000, seed: 1 } },
  ],
});
