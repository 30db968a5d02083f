// Joins the parts of the page, and shows the session of the tab that the address names.

/** @import { Scene } from "./puzzle.js" */
import { Board } from "./board.js";
import { cctv } from "./cctv.js";
import { byId, element, onClick, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToExports, showExports } from "./exports.js";
import { listenToKeys } from "./keyboard.js";
import { lights } from "./lights.js";
import { swatch } from "./pen.js";
import { listenToPointers } from "./pointer.js";
import { pointOfInterest, showResult } from "./result.js";
import { Session } from "./session.js";
import { listenToSources, showSources } from "./sources.js";
import { toggle } from "./toggle.js";

const sessions = [lights, toggle, cctv].map((puzzle) => new Session(puzzle, onChange));
let session = sessions[0];

const board = new Board(byId("board", HTMLCanvasElement), onDraw);
const editor = new Editor(session);
const showSolution = byId("show-solution", HTMLInputElement);
const timeLimit = byId("time-limit", HTMLInputElement);
/** @type {{ scene: Scene, madeFrom: unknown[] } | undefined} */
let shown;

/** A scene takes a pass over the grid, so edits keep it until the service has had its say. */
function currentScene() {
  const { puzzle, grid, outcome, failure } = session;
  const madeFrom = [grid, outcome, failure, showSolution.checked];
  if (shown?.madeFrom.every((part, i) => part === madeFrom[i])) return shown.scene;
  const scene = puzzle.scene(grid, showSolution.checked ? outcome?.reply : undefined);
  const legend = Object.entries(scene.legend).map(([name, tile]) =>
    element("li", {}, swatch(tile), name),
  );
  byId("legend", HTMLElement).replaceChildren(...legend);
  shown = { scene, madeFrom };
  return scene;
}

/** @param {Session} changed */
function onChange(changed) {
  if (changed !== session) return;
  board.show(session.grid, currentScene());
  showResult(session);
  showExports(session);
  byId("undo", HTMLButtonElement).disabled = !session.canUndo;
}

/** @param {Scene} scene */
function onDraw(scene) {
  const { cursor, grid, view, canvas } = board;
  canvas.classList.toggle("zoomed", !view.fits);
  setText(
    "readout",
    cursor === undefined
      ? `${grid.rows} × ${grid.cols}`
      : `[${grid.place(cursor).join(", ")}] ${scene.describe(cursor)}`,
  );
}

function openTab() {
  session = sessions.find(({ puzzle }) => location.hash === `#${puzzle.name}`) ?? sessions[0];
  const { title, rules } = session.puzzle;
  for (const { puzzle } of sessions) {
    const current = puzzle === session.puzzle ? "page" : "false";
    byId(`tab-${puzzle.name}`, HTMLElement).setAttribute("aria-current", current);
  }
  document.title = `${title} · gridsolve`;
  setText("title", title);
  setText("rules", rules);
  timeLimit.value = session.timeLimitMs;
  editor.attach(session);
  showSources(session);
  if (session.sentAt === 0) session.solve();
  onChange(session);
}

function showPointOfInterest() {
  const point = pointOfInterest(session.outcome?.reply);
  if (!point || session.solving) return;
  board.singleOut(session.grid.index(point.place));
  board.canvas.focus();
}

listenToPointers(board, editor);
listenToKeys(board, editor);
listenToSources(() => session);
listenToExports(() => session);
onClick("undo", () => session.undo());
onClick("cancel", () => session.cancel());
onClick("retry", () => session.solve());
onClick("point", showPointOfInterest);
onClick("zoom-in", () => board.zoom(2));
onClick("zoom-out", () => board.zoom(1 / 2));
onClick("zoom-fit", () => board.zoom(0));
showSolution.addEventListener("change", () => onChange(session));
timeLimit.addEventListener("change", () => {
  session.timeLimitMs = timeLimit.value;
  session.solve();
});
document.addEventListener("keydown", (event) => {
  if (event.target instanceof Element && event.target.matches("[type=number], dialog *")) return;
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "z") session.undo();
  else if (!command && event.key === "h") showPointOfInterest();
  else if (event.key === "Escape" && session.solving) session.cancel();
  else return;
  event.preventDefault();
});
addEventListener("hashchange", openTab);

openTab();
