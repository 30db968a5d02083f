// What can be taken away: the request as a curl command, the grid, the reply and its picture.

/** @import { Session } from "./session.js" */
import { post } from "./api.js";
import { curlGet, curlPost } from "./curl.js";
import { byId, element, onClick, reportIn, setText } from "./dom.js";

/** A larger grid is too much to paste into a terminal. */
const MOST_CELLS_IN_A_COMMAND = 2500;

/** @param {Session} session */
const gridFileName = (session) => `${session.puzzle.name}-grid.json`;

/** @param {Session} session */
function command(session) {
  const { url, source, grid } = session;
  if (source) return `${curlGet(source)} |\n${curlPost(url, "@-")}`;
  if (grid.cells.length <= MOST_CELLS_IN_A_COMMAND) return curlPost(url, grid.toBody());
  return curlPost(url, `@${gridFileName(session)}`);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Session} session */
async function downloadPicture({ url, grid, puzzle }) {
  url.searchParams.set("format", "png");
  const response = await post(url, grid.toBody());
  download(`${puzzle.name}.png`, await response.blob());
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
export function showExports(session) {
  const text = command(session);
  setText("curl", text);
  byId("curl-needs-file", HTMLElement).hidden = !text.includes(gridFileName(session));
  byId("download-reply", HTMLButtonElement).disabled = !session.outcome;
}

/** @param {() => Session} current */
export function listenToExports(current) {
  onClick("copy", () => reportIn("export-error", copyCommand()));
  onClick("download-picture", () => reportIn("export-error", downloadPicture(current())));
  onClick("download-grid", () => download(gridFileName(current()), current().grid.toBody()));
  onClick("download-reply", () => {
    const { outcome, solving, puzzle } = current();
    if (outcome && !solving) download(`${puzzle.name}-reply.json`, outcome.text);
  });
}
