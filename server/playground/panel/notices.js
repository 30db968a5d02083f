// Messages over the foot of the board, where they move nothing: why an edit did nothing, how a file
// was read, what went wrong.

/** @import { Notice, Session } from "../state/session.js" */
import { button, byId, element } from "../dom.js";
import { inPageWords } from "./messages.js";

const list = byId("notices", HTMLElement);
/** @type {Notice[] | undefined} */
let shown;

/**
 * Awaits some work, and tells of its failure.
 * @param {Session} session
 * @param {Promise<unknown>} work
 */
export async function attempt(session, work) {
  try {
    await work;
  } catch (error) {
    session.notify({
      text: inPageWords(/** @type {Error} */ (error).message, session.problem.generator),
    });
  }
}

/** @param {Session} session */
export function showNotices(session) {
  if (shown === session.notices) return;
  shown = session.notices;
  const items = shown.map((notice) => {
    const close = button("×", () => session.notify(...session.notices.filter((n) => n !== notice)));
    close.setAttribute("aria-label", "Dismiss");
    const actions = (notice.actions ?? []).map(({ label, act }) => button(label, act));
    return element("div", {}, element("p", { role: "alert" }, notice.text), ...actions, close);
  });
  list.replaceChildren(...items);
  if (items.length > 0) list.scrollIntoView({ block: "nearest" });
}
