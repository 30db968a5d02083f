// The tools of a tab, with the chosen one's field and help.

/** @import { Session } from "../state/session.js" */
import { byId, element, setText } from "../dom.js";
import { Fields } from "../panel/fields.js";
import { palette } from "./palette.js";
import { swatch } from "./pen.js";

const buttons = byId("tools", HTMLElement);
export const toolField = new Fields(byId("tool-field", HTMLElement));
/** @type {{ session: Session, palette: object } | undefined} What the buttons were made for. */
let made;

/** @param {Session} session */
function makeButtons(session) {
  made = { session, palette };
  const list = session.problem.tools.map(({ name, icon, iconOnly }, i) => {
    const attributes = { "aria-label": name, title: `${name} (${i + 1})` };
    const label = iconOnly ? "" : element("span", {}, name);
    const button = element("button", attributes, swatch(icon()), label);
    button.addEventListener("click", () => session.chooseTool(i));
    return button;
  });
  buttons.replaceChildren(...list);
}

/** @param {Session} session */
export function showToolbar(session) {
  if (made?.session !== session || made.palette !== palette) makeButtons(session);
  const { tool, toolIndex, values, draft } = session;
  [...buttons.children].forEach((b, i) => b.setAttribute("aria-pressed", `${i === toolIndex}`));
  setText("tool-help", tool.help);
  const fields = tool.field ? [tool.field] : [];
  toolField.show(fields, { ...draft.options, ...values }, (changed) => session.set(changed));
}
