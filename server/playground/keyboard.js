// The keys that work while the board has the focus.

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */
import { clamp } from "./viewport.js";

/** @type {Record<string, [down: number, right: number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-20, 0],
  PageDown: [20, 0],
  Home: [0, -20],
  End: [0, 20],
};

/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/**
 * @param {Board} board
 * @param {Editor} editor
 */
export function listenToKeys(board, editor) {
  const { canvas, view } = board;
  const here = () => board.cursor ?? view.cellAt({ x: view.width / 2, y: view.height / 2 }) ?? 0;

  /** @type {(step: [number, number], paint: boolean) => void} */
  function move([down, right], paint) {
    const { grid } = board;
    const [row, col] = grid.place(here());
    const to = grid.index([
      clamp(row + down, 0, grid.rows - 1),
      clamp(col + right, 0, grid.cols - 1),
    ]);
    if (paint && editor.tool.paints) {
      if (!editor.endsAt(here())) editor.begin(here());
      editor.extend(to);
    }
    board.moveTo(to);
  }

  function useTool() {
    if (board.cursor === undefined) board.moveTo(here());
    else editor.begin(board.cursor);
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    if (MOVES[key]) move(MOVES[key], event.shiftKey);
    else if (ZOOMS[key] !== undefined) board.zoom(ZOOMS[key]);
    else if (key === " " || key === "Enter") useTool();
    else if (/^[1-9]$/.test(key)) editor.choose(Number(key) - 1);
    else return;
    event.preventDefault();
  });
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) board.cursor = here();
    board.redraw();
  });
}
