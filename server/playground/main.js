// Joins the parts of the page, and shows the session of the tab that the address names.

import { Board } from "./board/board.js";
import { Editor } from "./board/editor.js";
import { Hints } from "./board/hints.js";
import { listenToBoardKeys, listenToPageKeys } from "./board/keyboard.js";
import { darkTheme } from "./board/palette.js";
import { listenToPointers } from "./board/pointer.js";
import { showToolbar, toolField } from "./board/toolbar.js";
import { byId, element, onClick, setText } from "./dom.js";
import { listenToExports, showExports } from "./panel/exports.js";
import { showNotices } from "./panel/notices.js";
import { listenToOpen } from "./panel/open.js";
import { listenToPicture } from "./panel/picture.js";
import { listenToResult, showResult } from "./panel/result.js";
import { showSettings } from "./panel/settings.js";
import { listenToSources, showSources } from "./panel/sources.js";
import { learnTimeCap, showTimeLimit } from "./panel/time-limit.js";
import { cctv } from "./problems/cctv.js";
import { lights } from "./problems/lights.js";
import { placeCameras } from "./problems/place-cameras.js";
import { placeLamps } from "./problems/place-lamps.js";
import { toggle } from "./problems/toggle.js";
import { Session } from "./state/session.js";
import { Storage } from "./state/storage.js";

const PROBLEMS = [placeCameras, placeLamps, toggle, lights, cctv];

const sessions = PROBLEMS.map((problem) => new Session(problem, onChange));
const tabs = PROBLEMS.map(({ path, title }) => element("a", { href: `#${path}` }, title));
byId("tabs", HTMLElement).append(...tabs);

const storage = new Storage();
await storage.open(sessions);

const board = new Board(sessionToOpen());
const editor = new Editor(board, () => toolField.check());
const hints = new Hints(board, editor);
const showSolution = byId("show-solution", HTMLInputElement);
const current = () => board.session;

function sessionToOpen() {
  const at = (/** @type {string} */ path) => sessions.find((s) => s.problem.path === path);
  return at(location.hash.slice(1)) ?? at(storage.lastTab) ?? sessions[0];
}

/** @param {Session} session */
function onChange(session) {
  storage.keep(session);
  if (session === current()) show(session);
}

/** @param {Session} session */
function show(session) {
  showToolbar(session);
  board.show(session);
  showResult(session);
  showNotices(session);
  showSettings(session);
  showSources(session);
  showTimeLimit(session);
  showExports(session);
  showSolution.checked = session.values.showSolution ?? true;
  byId("undo", HTMLButtonElement).disabled = !session.history.canUndo;
  byId("redo", HTMLButtonElement).disabled = !session.history.canRedo;
  hints.show();
}

function openTab() {
  const session = sessionToOpen();
  const { path, title, rules } = session.problem;
  history.replaceState(null, "", `#${path}`);
  storage.lastTab = path;
  tabs.forEach((tab, i) =>
    tab.setAttribute("aria-current", sessions[i] === session ? "page" : "false"),
  );
  document.title = `${title} · gridsolve`;
  setText("title", title);
  setText("rules", rules);
  board.show(session);
  if (session.sentAt === 0) session.solve();
  show(session);
}

listenToPointers(board, editor);
listenToBoardKeys(board, editor);
listenToPageKeys(board, hints);
listenToResult(current);
listenToSources(current);
listenToOpen(current);
listenToPicture();
listenToExports(board);
onClick("undo", () => current().undo());
onClick("redo", () => current().redo());
onClick("hint", () => hints.ask());
onClick("zoom-in", () => board.zoom(2));
onClick("zoom-out", () => board.zoom(1 / 2));
onClick("zoom-fit", () => board.zoom(0));
onClick("show-solution", () => current().set({ showSolution: showSolution.checked }));
darkTheme.addEventListener("change", () => show(current()));
addEventListener("hashchange", openTab);
// A page that goes into the back/forward cache loses the requests that it had under way.
addEventListener("pageshow", ({ persisted }) => {
  for (const session of sessions) {
    if (persisted && (session.solving || session.failure)) session.solve();
  }
});

openTab();
learnTimeCap(sessions).then(() => show(current()));
