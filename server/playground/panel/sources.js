// The examples, and the form for a random or a blank grid.

/** @import { Draft } from "../state/draft.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Field } from "./fields.js" */
import { button, byId, onClick, setText } from "../dom.js";
import { toSend } from "../problems/problem.js";
import { blank, fromExample, generated } from "../state/making.js";
import { Fields } from "./fields.js";
import { attempt } from "./notices.js";

const SIDE = /** @type {const} */ ({ kind: "whole", min: 1, max: 1000, value: 1 });
/** @type {Field[]} */
const SIZE = [
  { ...SIDE, name: "rows", label: "Rows" },
  { ...SIDE, name: "cols", label: "Columns" },
];
/** @type {Field} */
const SEED = {
  name: "seed",
  label: "Seed",
  kind: "whole",
  max: Number.MAX_SAFE_INTEGER,
  placeholder: "any",
};

const size = new Fields(byId("size", HTMLElement));
const wishes = new Fields(byId("wishes", HTMLElement));
const folded = new Fields(byId("folded", HTMLElement));
/** @type {Session | undefined} The one whose examples are listed. */
let listed;

/** @type {(session: Session) => Record<string, any>} The size starts as that of the grid. */
const valuesOf = ({ draft: { grid }, values }) => ({ rows: grid.rows, cols: grid.cols, ...values });

/** On a phone the board and the result are some way above the controls. */
export function scrollToBoard() {
  for (const id of ["result", "board"]) byId(id, HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @type {(session: Session, make: (signal: AbortSignal) => Draft | Promise<Draft>) => void} */
export function load(session, make) {
  scrollToBoard();
  const loading = session.load(async (signal) => ({ draft: await make(signal) }));
  attempt(session, loading);
}

/** @param {Session} session */
export function showSources(session) {
  const { examples, generator, randomLabel = "Random" } = session.problem;
  /** @type {(group: Fields, fields: Field[]) => void} */
  const show = (group, fields) => group.show(fields, valuesOf(session), (set) => session.set(set));
  show(size, SIZE);
  show(
    wishes,
    generator.filter((field) => !field.folded),
  );
  show(folded, [SEED, ...generator.filter((field) => field.folded)]);
  if (listed === session) return;
  listed = session;
  const buttons = examples.map((example) =>
    button(example.name, () => load(session, (signal) => fromExample(session, example, signal))),
  );
  byId("examples", HTMLElement).replaceChildren(...buttons);
  setText("random", randomLabel);
}

/** @param {() => Session} current */
export function listenToSources(current) {
  byId("generator", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    if (!size.check() || !wishes.check() || !folded.check()) return;
    const session = current();
    const values = valuesOf(session);
    const query = toSend([SEED, ...session.problem.generator], values);
    const made = blank(session, values.rows, values.cols);
    load(session, (signal) => generated(session, made, query, signal));
  });
  onClick("blank", () => {
    const { rows, cols } = valuesOf(current());
    if (size.check()) load(current(), () => blank(current(), rows, cols));
  });
}
