// Each camera's cone, with its shadows.
//
// The service says what a camera sees. To ask about many in one request, the floor within range of
// each is copied onto one sheet, with walls between the copies.

/** @import { Draft } from "../state/draft.js" */
/** @import { Place } from "../state/grid.js" */
/** @import { Overlay } from "./problem.js" */
import { check } from "../api.js";
import { css, palette } from "../board/palette.js";
import { clamp } from "../board/viewport.js";
import { Grid } from "../state/grid.js";

export const WALL = 6;
const LARGEST_SHEET = 600;
const MOST_CONES = 120;
const MOST_REMEMBERED = 2000;

/**
 * What each camera saw when it was last asked about, and in which scene. An older scene's cone is
 * drawn until the new one comes, so that cones do not blink at every edit.
 * @type {Map<string, { cells: Path2D, scene: object }>}
 */
const known = new Map();

/** How copies of the floor lie on the sheet. */
class Sheet {
  /** @param {Draft} draft */
  constructor({ grid, options }) {
    this.floor = grid;
    this.range = options.range;
    this.rows = Math.min(2 * this.range + 1, grid.rows);
    this.cols = Math.min(2 * this.range + 1, grid.cols);
    this.across = Math.max(1, Math.floor(LARGEST_SHEET / (this.cols + 1)));
    const down = Math.max(1, Math.floor(LARGEST_SHEET / (this.rows + 1)));
    this.capacity = Math.min(this.across * down, MOST_CONES);
  }

  /**
   * The top left corner of a camera's copy, on the floor and on the sheet.
   * @param {Place} camera
   * @param {number} i
   */
  corners([row, col], i) {
    return {
      top: clamp(row - this.range, 0, this.floor.rows - this.rows),
      left: clamp(col - this.range, 0, this.floor.cols - this.cols),
      sheetTop: Math.floor(i / this.across) * (this.rows + 1),
      sheetLeft: (i % this.across) * (this.cols + 1),
    };
  }

  /** @param {Place[]} cameras */
  lay(cameras) {
    const rows = Math.ceil(cameras.length / this.across) * (this.rows + 1) - 1;
    const cols = Math.min(cameras.length, this.across) * (this.cols + 1) - 1;
    const grid = Grid.filled(rows, cols, WALL);
    const installed = cameras.map((camera, i) => {
      const { top, left, sheetTop, sheetLeft } = this.corners(camera, i);
      for (let row = 0; row < this.rows; row++) {
        const from = this.floor.index([top + row, left]);
        const copied = this.floor.cells.subarray(from, from + this.cols);
        grid.cells.set(copied, grid.index([sheetTop + row, sheetLeft]));
      }
      return [camera[0] - top + sheetTop, camera[1] - left + sheetLeft, camera[2]];
    });
    return { grid, installed };
  }

  /**
   * The cells that one camera sees, on the floor, as a rectangle for each run of them.
   * @type {(seen: Grid, camera: Place, i: number) => Path2D}
   */
  outline(seen, camera, i) {
    const { top, left, sheetTop, sheetLeft } = this.corners(camera, i);
    const path = new Path2D();
    for (let row = 0; row < this.rows; row++) {
      const first = seen.index([sheetTop + row, sheetLeft]);
      for (let col = 0, start = 0; col <= this.cols; col++) {
        if (col < this.cols && seen.cells[first + col] === 1) continue;
        if (col > start) path.rect(left + start, top + row, col - start, 1);
        start = col + 1;
      }
    }
    return path;
  }
}

/**
 * A wedge that fades with distance, cut to the cells that are seen.
 * @param {CanvasRenderingContext2D} context
 * @param {Place} camera
 * @param {Path2D} cells
 * @param {Draft["options"]} options
 * @param {boolean} chosen
 */
function drawCone(context, [row, col, heading], cells, { fov, range }, chosen) {
  const [x, y] = [col + 0.5, row + 0.5];
  // Cameras that face different ways overlap the most, so the colour goes by the heading.
  const color = palette.cones[Math.floor(heading / 90 + 0.25) % palette.cones.length];
  const fade = context.createRadialGradient(x, y, 0, x, y, range);
  fade.addColorStop(0, css(color, chosen ? 0.85 : 0.7));
  fade.addColorStop(0.3, css(color, chosen ? 0.7 : 0.27));
  fade.addColorStop(1, css(color, chosen ? 0.55 : 0.06));
  context.fillStyle = fade;
  if (chosen) return context.fill(cells);
  const [from, middle, to] = [-fov / 2, 0, fov / 2].map(
    (d) => ((heading - 90 + d) * Math.PI) / 180,
  );
  // Its tip is at the back of the camera's cell, so that it fills a corner.
  const tip = [x - Math.SQRT1_2 * Math.cos(middle), y - Math.SQRT1_2 * Math.sin(middle)];
  context.save();
  context.clip(cells);
  context.beginPath();
  context.moveTo(tip[0], tip[1]);
  context.arc(tip[0], tip[1], range + 1.5, from, to);
  context.fill();
  context.restore();
}

/**
 * Draws the cameras under the cursor alone. Without any, it draws all in view, if they are few.
 * @type {(draft: Draft, cameras: Place[]) => Overlay}
 */
export function cones(draft, cameras) {
  const { grid, options } = draft;
  const { fov, range } = options;
  const sheet = new Sheet(draft);
  /** @type {Promise<unknown> | undefined} */
  let asking;

  /** @param {Place[]} asked */
  async function ask(asked) {
    const request = { ...sheet.lay(asked), cameras: [], sites: "any", fov, range };
    // Cones only adorn the result, so a failure just leaves them out.
    const seen = await check("cctv/place", request).catch(() => undefined);
    if (known.size > MOST_REMEMBERED) known.clear();
    asked.forEach((camera, i) => {
      const cells = seen ? sheet.outline(seen, camera, i) : new Path2D();
      known.set(String(camera), { cells, scene: sheet });
    });
    asking = undefined;
  }

  return (context, view, cursor) => {
    const near = view.near(cameras, range);
    const chosen = near.filter((camera) => grid.index(camera) === cursor);
    const drawn = chosen.length > 0 || near.length > sheet.capacity ? chosen : near;
    for (const camera of drawn) {
      const cone = known.get(String(camera));
      if (cone) drawCone(context, camera, cone.cells, options, drawn === chosen);
    }
    const missing = drawn.filter((camera) => known.get(String(camera))?.scene !== sheet);
    if (missing.length > 0) asking ??= ask(missing.slice(0, sheet.capacity));
    return asking;
  };
}
