// The toolbar, and the strokes that its tools make on a session's grid.

/** @import { Session } from "./session.js" */
import { byId, element } from "./dom.js";
import { swatch } from "./pen.js";

const toolbar = byId("tools", HTMLElement);
const brightness = byId("brightness", HTMLInputElement);

export class Editor {
  #session;
  #chosen = 0;
  /** @type {{ grid: Session["grid"], apply: (cell: number) => void, last: number } | undefined} */
  #stroke;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get tool() {
    return this.#session.puzzle.tools[this.#chosen];
  }

  /** @param {Session} session */
  attach(session) {
    this.#session = session;
    const buttons = session.puzzle.tools.map(({ name, icon, iconOnly }, i) => {
      const attributes = { "aria-label": name, title: `${name} (${i + 1})` };
      const button = element("button", attributes, swatch(icon), iconOnly ? "" : name);
      button.addEventListener("click", () => this.choose(i));
      return button;
    });
    toolbar.replaceChildren(...buttons);
    this.choose(0);
  }

  /** @param {number} position In the toolbar. */
  choose(position) {
    if (position >= toolbar.children.length) return;
    this.#chosen = position;
    this.#stroke = undefined;
    [...toolbar.children].forEach((b, i) => b.setAttribute("aria-pressed", `${i === position}`));
    byId("tool-help", HTMLElement).textContent = this.tool.help;
    byId("brightness-field", HTMLElement).hidden = !this.tool.usesBrightness;
    byId("board", HTMLElement).classList.toggle("paints", Boolean(this.tool.paints));
  }

  /**
   * Starts a stroke, which is one step for undo.
   * @param {number | undefined} cell
   */
  begin(cell) {
    this.#stroke = undefined;
    if (cell === undefined || (this.tool.usesBrightness && !brightness.reportValidity())) return;
    const { grid } = this.#session;
    this.#session.checkpoint();
    const apply = this.tool.begin(grid, cell, brightness.valueAsNumber);
    this.#stroke = { grid, apply, last: cell };
    apply(cell);
    this.#session.edited();
  }

  /**
   * Continues the stroke in a straight line.
   * @param {number | undefined} cell
   */
  extend(cell) {
    const stroke = this.#stroke;
    if (cell === undefined || stroke?.grid !== this.#session.grid || cell === stroke.last) return;
    for (const next of stroke.grid.line(stroke.last, cell)) stroke.apply(next);
    stroke.last = cell;
    this.#session.edited();
  }

  /**
   * Whether a stroke can be continued from this cell.
   * @param {number} cell
   */
  endsAt(cell) {
    return this.#stroke?.grid === this.#session.grid && this.#stroke.last === cell;
  }
}
