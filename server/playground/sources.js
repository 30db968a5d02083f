// Where grids come from: examples, the generator, the clipboard and files.

/** @import { Example } from "./puzzle.js" */
/** @import { Session } from "./session.js" */
import { random, read } from "./api.js";
import { byId, element, onClick, reportIn, setText } from "./dom.js";
import { Grid } from "./grid.js";

const generator = byId("generator", HTMLFormElement);
const dialog = byId("open-dialog", HTMLDialogElement);
const pasted = byId("pasted", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);

/**
 * @param {Session} session
 * @param {Example} example
 */
function loadExample(session, example) {
  const loading = session.load((signal) =>
    "grid" in example
      ? { grid: example.grid.copy() }
      : random(session.puzzle.name, example.random, signal),
  );
  return reportIn("source-error", loading);
}

/** @param {Session} session */
export function showSources(session) {
  const { examples, densities } = session.puzzle;
  const buttons = examples.map((example) => {
    const button = element("button", {}, example.name);
    button.addEventListener("click", () => loadExample(session, example));
    return button;
  });
  const fields = Object.entries(densities).map(([name, value]) => {
    const input = element("input", { name, value: `${value}`, type: "number", step: "any" });
    return element("label", {}, name, input);
  });
  byId("examples", HTMLElement).replaceChildren(...buttons);
  byId("densities", HTMLElement).replaceChildren(...fields);
  setText("source-error", "");
}

/**
 * @param {Session} session
 * @param {boolean} blank
 */
function generate(session, blank) {
  const query = Object.fromEntries([...new FormData(generator)].map(([k, v]) => [k, String(v)]));
  const loading = session.load((signal) =>
    blank
      ? { grid: new Grid(Number(query.rows), Number(query.cols)) }
      : random(session.puzzle.name, query, signal),
  );
  return reportIn("source-error", loading);
}

/**
 * A file that the service refuses leaves the grid alone, and the dialog says why.
 * @param {Session} session
 * @param {Blob} file
 */
async function open(session, file) {
  const loading = session.load((signal) => read(session.puzzle.name, file, signal));
  if (await reportIn("open-error", loading)) dialog.close();
  else if (!dialog.open) dialog.showModal();
}

/** @param {() => Session} current */
export function listenToSources(current) {
  generator.addEventListener("submit", (event) => {
    event.preventDefault();
    generate(current(), event.submitter?.id === "blank");
  });
  onClick("open", () => {
    setText("open-error", "");
    dialog.showModal();
  });
  onClick("close", () => dialog.close());
  onClick("read-pasted", () => open(current(), new Blob([pasted.value])));
  onClick("pick-file", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await open(current(), picker.files[0]);
    // Otherwise the same file, once corrected, could not be picked again.
    picker.value = "";
  });

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function receive(event, data) {
    const inField = event.target instanceof Element && event.target.matches("input, textarea");
    const file = data?.files[0];
    if (!data || (inField && !file)) return;
    event.preventDefault();
    open(current(), file ?? new Blob([data.getData("text/plain")]));
  }
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}
