// Opening a grid: the dialog, and a paste or a drop anywhere on the page.

/** @import { Query, ServiceError, Warning } from "../api.js" */
/** @import { Notice, Session } from "../state/session.js" */
/** @import { Field } from "./fields.js" */
import { byId, onClick, setText, takesText } from "../dom.js";
import { otherReadings, readFile } from "../state/reading.js";
import { Fields } from "./fields.js";
import { gist, inPageWords } from "./messages.js";
import { openPicture } from "./picture.js";
import { scrollToBoard } from "./sources.js";

/** A larger file would make the text area crawl. */
const MOST_BYTES_SHOWN = 1 << 20;

/** @type {Field[]} */
const READING = [
  {
    name: "layout",
    label: "Layout",
    kind: "choice",
    choices: [
      [undefined, "Automatic"],
      ["rows", "Rows only"],
      ["counts", "Counts first"],
      ["square", "One size first"],
    ],
  },
  {
    name: "labels",
    label: "Labels",
    kind: "choice",
    choices: [
      [undefined, "Automatic"],
      ["none", "None"],
      ["top", "Top row"],
      ["left", "Left column"],
      ["both", "Both"],
    ],
  },
  { name: "blank", label: "Blank cells are", kind: "whole", min: -1, max: 10000 },
  { name: "legend", label: "Legend", kind: "text", placeholder: "x:1,-:0" },
];

const dialog = byId("open-dialog", HTMLDialogElement);
const pasted = byId("pasted", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);
const fields = new Fields(byId("reading", HTMLElement));

/** @type {Query} What the dialog's fields hold. */
let reading = {};
/** @type {Blob | undefined} A refused file that the text area cannot show. */
let unshown;

/** @type {(session: Session, error: string) => void} */
function showDialog(session, error) {
  const { settings, readWith } = session.problem;
  const bearing = settings.filter(({ name }) => readWith?.includes(name));
  const show = () =>
    fields.show([...READING, ...bearing], { ...session.draft.options, ...reading }, (changed) => {
      reading = { ...reading, ...changed };
      show();
    });
  show();
  setText("open-error", error);
  if (!dialog.open) dialog.showModal();
}

/** @param {number} line Counted from 1. */
function selectLine(line) {
  const lines = pasted.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  pasted.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  pasted.scrollTop = ((line - 1) / lines.length) * pasted.scrollHeight - pasted.clientHeight / 2;
  pasted.scrollLeft = 0;
}

/** @type {(session: Session, file: Blob, error: ServiceError) => Promise<void>} */
async function showRefused(session, file, { message, line }) {
  const text = file.size <= MOST_BYTES_SHOWN ? await file.text().catch(() => "\0") : "\0";
  unshown = text.includes("\0") || text.includes("\ufffd") ? file : undefined;
  pasted.value = unshown ? "" : text;
  showDialog(session, inPageWords(message, [...READING, ...session.problem.settings]));
  pasted.focus();
  selectLine(line ?? 1);
  if (!line) pasted.setSelectionRange(0, 0);
}

/** @type {(session: Session, file: Blob, how: Query, warning: Warning) => Notice} */
function noticeOf(session, file, how, { code, detail }) {
  const [label, query] = otherReadings(session.problem.wall ?? -1)[code] ?? [];
  return {
    text: gist(detail),
    actions: label ? [{ label, act: () => open(session, file, { ...how, ...query }) }] : [],
  };
}

/**
 * A file that the service refuses leaves the grid alone, and comes up in the dialog.
 * @type {(session: Session, file: Blob, how: Query) => Promise<void>}
 */
async function open(session, file, how) {
  dialog.close();
  if (file.type.startsWith("image/") && session.problem.wall !== undefined) {
    return openPicture(session, file);
  }
  reading = how;
  scrollToBoard();
  try {
    await session.load(async (signal) => {
      const { draft, warnings } = await readFile(session, file, how, signal);
      return { draft, notices: warnings.map((warning) => noticeOf(session, file, how, warning)) };
    });
  } catch (error) {
    await showRefused(session, file, /** @type {ServiceError} */ (error));
  }
}

/**
 * A spreadsheet offers its cells as text and as a picture, and a file manager a file with its name.
 * @param {DataTransfer} data
 */
function contentOf(data) {
  const [text, file] = [data.getData("text/plain"), data.files[0]];
  const isName = file && (text.trim() === "" || text.includes(file.name) || /^\w+:\//.test(text));
  return isName ? file : text;
}

/** @param {() => Session} current */
export function listenToOpen(current) {
  onClick("open", () => {
    reading = {};
    unshown = undefined;
    showDialog(current(), "");
  });
  onClick("close", () => dialog.close());
  onClick("pick-file", () => picker.click());
  onClick("read-pasted", () => {
    if (fields.check()) open(current(), unshown ?? new Blob([pasted.value]), reading);
  });
  pasted.addEventListener("input", () => (unshown = undefined));
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await open(current(), picker.files[0], reading);
    // Otherwise the same file, once corrected, could not be picked again.
    picker.value = "";
  });

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function receive(event, data) {
    const content = data ? contentOf(data) : "";
    const isText = typeof content === "string";
    const inNumber = event.target instanceof HTMLInputElement && event.target.type === "number";
    if (isText && (takesText(event.target) || (inNumber && /^\s*[-\d.]+\s*$/.test(content))))
      return;
    event.preventDefault();
    if (content)
      open(current(), isText ? new Blob([content]) : content, dialog.open ? reading : {});
  }
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}
