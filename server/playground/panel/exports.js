// What can be taken away: the request as a file or a curl command, the reply, a list and a picture.

/** @import { Request } from "../api.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../state/session.js" */
import { toBody } from "../api.js";
import { Painter } from "../board/painter.js";
import { SMALLEST_TILE, Viewport, clamp } from "../board/viewport.js";
import { curlGet, curlPost } from "../curl.js";
import { byId, element, onClick, setText } from "../dom.js";
import { sameParts } from "../state/draft.js";
import { Grid } from "../state/grid.js";
import { attempt } from "./notices.js";

/** A larger request is too much to paste into a terminal. */
const MOST_CELLS_IN_A_COMMAND = 4000;
const SHORTEST_PAUSE_MS = 20;
const PICTURE_SIDE = 2000;
const LARGEST_PICTURE_CELL = 48;

/** @type {unknown[]} What the command on the page was made from. */
let madeFrom = [];
let commandTimer = 0;

/** @param {Session} session */
const stem = ({ problem }) => problem.path.replace("/", "-");

/**
 * The name has a hash (FNV-1a) of the content, so that no command reads another request's file.
 * @type {(session: Session, request: Request) => string}
 */
function fileName(session, request) {
  let hash = 0x811c9dc5;
  for (const [name, value] of Object.entries(request)) {
    const text = name + (value instanceof Grid ? value.cols : JSON.stringify(value));
    const cells = value instanceof Grid ? value.cells : new Int16Array();
    for (const c of text) hash = Math.imul(hash ^ c.charCodeAt(0), 0x01000193);
    for (let i = 0; i < cells.length; i++) hash = Math.imul(hash ^ cells[i], 0x01000193);
  }
  return `${stem(session)}-${(hash >>> 0).toString(16).padStart(8, "0")}.json`;
}

/** @type {(session: Session) => { text: string, needsFile?: boolean }} */
function command(session) {
  const { url, draft, request } = session;
  const { grid, ...options } = request;
  if (draft.source && Object.values(options).every((value) => typeof value !== "object")) {
    for (const [name, value] of Object.entries(options)) url.searchParams.set(name, `${value}`);
    return { text: `${curlGet(new URL(draft.source))} |\n${curlPost(url, "@-")}` };
  }
  const layers = Object.values(request).filter((value) => value instanceof Grid).length;
  if (layers * grid.cells.length <= MOST_CELLS_IN_A_COMMAND) {
    return { text: curlPost(url, toBody(request)) };
  }
  return { text: curlPost(url, `@${fileName(session, request)}`), needsFile: true };
}

/** @type {(name: string, content: BlobPart) => void} */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Session} session */
function downloadRequest(session) {
  const { request } = session;
  download(fileName(session, request), toBody(request));
}

/** @param {Session} session */
function downloadReply(session) {
  const { outcome } = session;
  if (outcome) download(`${stem(session)}-reply.json`, `${JSON.stringify(outcome.reply)}\n`);
}

/**
 * The solution as CSV. Where there are installed devices, a last column tells them apart.
 * @param {Session} session
 */
function downloadList(session) {
  const { problem, outcome, request } = session;
  const { member, columns } = problem.solution(request);
  /** @type {unknown[][]} */
  const entries = Reflect.get(outcome?.reply ?? {}, member) ?? [];
  const installed = /** @type {unknown[][] | undefined} */ (request.installed);
  const lines = installed
    ? [
        [...columns, "installed"],
        ...entries.map((entry) => [...entry, false]),
        ...installed.map((entry) => [...entry, true]),
      ]
    : [columns.slice(0, entries[0]?.length), ...entries];
  download(`${stem(session)}-${member}.csv`, lines.map((line) => `${line.join()}\n`).join(""));
}

/**
 * The whole board as it is drawn on the page.
 * @param {Board} board
 */
async function downloadPicture({ session, scene }) {
  const { grid } = session.draft;
  const longer = Math.max(grid.rows, grid.cols);
  const scale = clamp(Math.floor(PICTURE_SIDE / longer), 1, LARGEST_PICTURE_CELL);
  const view = new Viewport(0);
  view.lay(grid, grid.cols * scale, grid.rows * scale);
  const canvas = element("canvas", {});
  const draw = () => new Painter(canvas, view, 1).scene(scene, scale >= SMALLEST_TILE);
  for (let more = draw(); more; more = draw()) await more;
  const picture = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!picture) throw new Error("The browser could not make the picture.");
  download(`${stem(session)}.png`, picture);
}

async function copyCommand() {
  const text = byId("curl", HTMLElement);
  try {
    await navigator.clipboard.writeText(text.textContent ?? "");
  } catch {
    // Plain HTTP has no navigator.clipboard, except on localhost.
    getSelection()?.selectAllChildren(text);
    if (!document.execCommand("copy")) throw new Error("Copy the selected command by hand.");
  }
  setText("copy", "Copied");
  setTimeout(() => setText("copy", "Copy curl"), 1500);
}

/** @param {Session} session */
function showCommand(session) {
  const parts = [session, session.revision, session.values.timeLimit];
  if (sameParts(parts, madeFrom)) return;
  madeFrom = parts;
  const { text, needsFile } = command(session);
  setText("curl", text);
  byId("curl-needs-file", HTMLElement).hidden = !needsFile;
}

/** @param {Session} session */
export function showExports(session) {
  const { outcome, solving, sentAt } = session;
  byId("download-reply", HTMLButtonElement).disabled = !outcome;
  byId("download-list", HTMLButtonElement).disabled = (outcome?.reply.answer ?? -1) < 0;
  // Like its solve, a large request's command waits for the edits to pause.
  const pauseMs = solving ? sentAt - performance.now() : 0;
  clearTimeout(commandTimer);
  if (pauseMs > SHORTEST_PAUSE_MS) commandTimer = setTimeout(() => showCommand(session), pauseMs);
  else showCommand(session);
}

/** @param {Board} board */
export function listenToExports(board) {
  onClick("copy", () => attempt(board.session, copyCommand()));
  onClick("download-picture", () => attempt(board.session, downloadPicture(board)));
  onClick("download-request", () => downloadRequest(board.session));
  onClick("download-reply", () => downloadReply(board.session));
  onClick("download-list", () => downloadList(board.session));
}
