// The dialog that turns a picture of a floor into walls, with a preview.

/** @import { Session } from "../state/session.js" */
/** @import { Field } from "./fields.js" */
import { palette } from "../board/palette.js";
import { context2d } from "../board/pen.js";
import { bitmapOf } from "../board/bitmap.js";
import { plain } from "../board/looks.js";
import { byId, element, onClick, setText } from "../dom.js";
import { Grid } from "../state/grid.js";
import { withGrid } from "../state/making.js";
import { number } from "../words.js";
import { Fields } from "./fields.js";
import { load } from "./sources.js";

const MOST_PIXELS_A_SIDE = 3000;
/** A picture up to this size is taken to have a pixel for each cell, and a larger one is scaled. */
const USUAL_SIDE = 250;

/** @type {Field} */
const SIDE = {
  name: "side",
  label: "Cells on the longer side",
  kind: "whole",
  min: 1,
  max: 1000,
  value: USUAL_SIDE,
};

/** @type {Field} */
const INVERTED = { name: "inverted", label: "Swap dark and light", kind: "flag", value: false };

const dialog = byId("picture-dialog", HTMLDialogElement);
const threshold = byId("threshold", HTMLInputElement);
const preview = byId("preview", HTMLCanvasElement);
const fields = new Fields(byId("picture-size", HTMLElement));

/** @type {{ session: Session, greys: Grid, side: number, inverted?: boolean, darkest: Grid } | undefined} */
let opened;

/**
 * The grey of each pixel, laid on white.
 * @param {HTMLImageElement} image
 */
function greysOf(image) {
  const scale = Math.min(1, MOST_PIXELS_A_SIDE / Math.max(image.width, image.height));
  const [cols, rows] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const context = context2d(element("canvas", { width: `${cols}`, height: `${rows}` }));
  context.fillStyle = "white";
  context.fillRect(0, 0, cols, rows);
  context.drawImage(image, 0, 0, cols, rows);
  const { data } = context.getImageData(0, 0, cols, rows);
  return new Grid(rows, cols).map((_, i) =>
    Math.round(0.2126 * data[4 * i] + 0.7152 * data[4 * i + 1] + 0.0722 * data[4 * i + 2]),
  );
}

/**
 * Gives each cell its darkest pixel. An average would fade a thin wall away.
 * @type {(greys: Grid, side: number) => Grid}
 */
function shrink(greys, side) {
  const scale = Math.min(1, side / Math.max(greys.rows, greys.cols));
  const [rows, cols] = [greys.rows, greys.cols].map((n) => Math.max(1, Math.round(n * scale)));
  const darkest = Grid.filled(rows, cols, 255);
  for (let y = 0; y < greys.rows; y++) {
    const first = Math.floor((y * rows) / greys.rows) * cols;
    for (let x = 0; x < greys.cols; x++) {
      const cell = first + Math.floor((x * cols) / greys.cols);
      darkest.cells[cell] = Math.min(darkest.cells[cell], greys.cells[y * greys.cols + x]);
    }
  }
  return darkest;
}

/** @type {(darkest: Grid, wall: number) => Grid} */
function wallsOf(darkest, wall) {
  const limit = threshold.valueAsNumber;
  return darkest.map((grey) => (grey < limit ? wall : 0));
}

function show() {
  if (!opened) return;
  const { greys, side, inverted, darkest } = opened;
  const { rows, cols, cells } = wallsOf(darkest, 1);
  const looks = [plain(palette.floor, ""), plain(palette.wall, "")];
  const bitmap = bitmapOf({ look: (cell) => looks[cells[cell]], legend: {} }, { rows, cols });
  Object.assign(preview, { width: cols, height: rows });
  context2d(preview).drawImage(bitmap, 0, 0);
  const walls = number(cells.reduce((sum, wall) => sum + wall, 0));
  setText("picture-note", `${rows} × ${cols} cells, of which ${walls} are walls.`);
  fields.show([SIDE, INVERTED], { side, inverted }, (changed) => {
    const now = "inverted" in changed ? greys.map((grey) => 255 - grey) : greys;
    opened &&= { ...opened, ...changed, greys: now, darkest: shrink(now, changed.side ?? side) };
    show();
  });
}

/** @type {(session: Session, file: Blob) => Promise<void>} */
export async function openPicture(session, file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const greys = greysOf(image);
    const side = Math.min(Math.max(greys.rows, greys.cols), USUAL_SIDE);
    opened = { session, greys, side, darkest: shrink(greys, side) };
    threshold.value = threshold.defaultValue;
    show();
    if (!dialog.open) dialog.showModal();
  } catch {
    session.notify({ text: "This picture is damaged, or of a kind that the browser cannot read." });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export function listenToPicture() {
  threshold.addEventListener("input", show);
  onClick("close-picture", () => dialog.close());
  onClick("use-picture", () => {
    if (!opened || !fields.check()) return;
    const { session, darkest } = opened;
    dialog.close();
    load(session, () => withGrid(session, wallsOf(darkest, session.problem.wall ?? 0)));
  });
}
