// A problem's options, and the list of known games that sets them all at once.

/** @import { Preset } from "../problems/problem.js" */
/** @import { Options } from "../state/draft.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Field } from "./fields.js" */
import { byId } from "../dom.js";
import { fromGame } from "../state/making.js";
import { Fields } from "./fields.js";
import { load } from "./sources.js";

const settings = new Fields(byId("settings", HTMLElement));
const games = new Fields(byId("games", HTMLElement));

/** @type {Field} */
const GAME = {
  name: "game",
  label: "Game",
  kind: "choice",
  value: "",
  choices: ({ names }) => [
    ["", "Choose a game…"],
    ...names.map((/** @type {string} */ n) => [n, n]),
  ],
};

/** @type {(session: Session, game: Preset) => boolean} */
function isPlaying({ problem, draft, defaults }, { rows, cols, options }) {
  const wanted = { ...defaults, ...options };
  const agrees = (/** @type {Field} */ { name, shown }) =>
    shown?.(wanted) === false ||
    JSON.stringify(wanted[name]) === JSON.stringify(draft.options[name]);
  return draft.grid.rows === rows && draft.grid.cols === cols && problem.settings.every(agrees);
}

/** @type {(session: Session, changed: Options) => void} */
function change(session, changed) {
  const draft = session.draft.fork(changed);
  session.problem.reconcile?.(draft, changed);
  session.edit(draft);
}

/** @param {Session} session */
export function showSettings(session) {
  const { problem, draft, loading } = session;
  byId("options", HTMLElement).hidden = problem.settings.length === 0;
  settings.show(problem.settings, draft.options, (changed) => change(session, changed));
  // The list keeps the game that was chosen while its board is on the way.
  if (loading) return;
  const known = problem.games ?? [];
  const values = {
    names: known.map(({ name }) => name),
    game: known.find((game) => isPlaying(session, game))?.name,
  };
  games.show(problem.games ? [GAME] : [], values, (changed) => {
    const game = known.find(({ name }) => name === changed.game);
    if (game) load(session, (signal) => fromGame(session, game, signal));
    else showSettings(session);
  });
}
