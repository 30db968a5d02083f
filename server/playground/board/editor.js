// Turns strokes on the board into edits of a session's draft. A stroke is one step for undo.

/** @import { Edit, Hint } from "../problems/problem.js" */
/** @import { Draft } from "../state/draft.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Stroke
 * @property {"paint" | "move"} kind
 * @property {Edit} edit
 * @property {Draft} shown The session's draft. If anything else replaces it, the stroke is over.
 * @property {number} last The cell that it has reached.
 */

export class Editor {
  #board;
  #toolIsReady;
  /** @type {Stroke | undefined} */
  #stroke;

  /**
   * @param {Board} board
   * @param {() => boolean} toolIsReady Checks the tool's field, and tells the user of a fault.
   */
  constructor(board, toolIsReady) {
    this.#board = board;
    this.#toolIsReady = toolIsReady;
  }

  get #session() {
    return this.#board.session;
  }

  /** @returns {Hint | undefined} */
  get hint() {
    const { problem, draft, outcome } = this.#session;
    return outcome && problem.hint?.(draft, outcome.reply);
  }

  /**
   * What a drag from a cell would do. Devices that are too small to see stay where they are.
   * @param {number | undefined} cell
   */
  dragKind(cell) {
    if (cell === undefined) return undefined;
    const { tool, draft, outcome, view, values } = this.#session;
    const shown = (values.showSolution ?? true) ? outcome?.reply : undefined;
    if (view.scale >= 4 && tool.mover?.holds(draft, shown, cell)) return "move";
    return tool.paints ? "paint" : undefined;
  }

  /**
   * Uses the tool on one cell. On a hinted cell, every tool follows the hint.
   * @param {number | undefined} cell
   */
  tap(cell) {
    this.#stroke = undefined;
    if (cell === undefined) return;
    const hint = cell === this.#board.hinted ? this.hint : undefined;
    if (!hint && !this.#toolIsReady()) return;
    const edit = this.#begin(cell);
    if (hint) hint.follow(edit);
    else this.#session.tool.apply(edit, cell);
    this.#commit(edit);
  }

  /**
   * Starts a drag, and returns whether it edits.
   * @param {number | undefined} cell
   */
  startDrag(cell) {
    const kind = this.dragKind(cell);
    this.#stroke = undefined;
    if (!kind || cell === undefined || (kind === "paint" && !this.#toolIsReady())) return false;
    this.#stroke = { kind, edit: this.#begin(cell), shown: this.#session.draft, last: cell };
    if (kind === "paint") this.drag([cell]);
    return true;
  }

  /** @param {number[]} cells Those that the drag has since passed over. */
  drag(cells) {
    const stroke = this.#stroke;
    if (stroke?.shown !== this.#session.draft || cells.length === 0) return;
    const { tool } = this.#session;
    stroke.last = cells[cells.length - 1];
    if (stroke.kind === "paint") {
      for (const cell of cells) tool.apply(stroke.edit, cell);
      this.#commit(stroke.edit);
    } else {
      // Each step moves the device from where it began, so that it disturbs nothing on its way.
      const edit = { ...stroke.edit, draft: stroke.edit.before.fork() };
      if (tool.mover?.move(edit, stroke.last)) this.#commit(edit);
    }
    stroke.shown = this.#session.draft;
  }

  /**
   * Whether a drag can go on from this cell.
   * @param {number} cell
   */
  endsAt(cell) {
    return this.#stroke?.shown === this.#session.draft && this.#stroke.last === cell;
  }

  endDrag() {
    this.#stroke = undefined;
  }

  /** @type {(first: number) => Edit} */
  #begin(first) {
    const { draft, outcome, tool, values } = this.#session;
    const value = tool.field && (values[tool.field.name] ?? tool.field.value);
    return { draft: draft.fork(), before: draft, reply: outcome?.reply, first, value };
  }

  /** @param {Edit} edit */
  #commit({ draft, before, carried, notice }) {
    const session = this.#session;
    const isNew = session.draft !== before || carried || !draft.equals(before);
    if (isNew) session.edit(draft, before, carried);
    if (notice) session.notify({ text: notice });
  }
}
