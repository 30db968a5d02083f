// Renders the API reference from the service's own OpenAPI document, so that it cannot go stale.

import { byId, element } from "../dom.js";
import { contract, errors, routes, schemas } from "./contract.js";
import { errorSection, prose, routeName, routeSection, schemaSection } from "./sections.js";

const contents = byId("contents", HTMLElement);
const reference = byId("reference", HTMLElement);

/** @type {(title: string, links: Node[], parts: Node[]) => void} */
function addChapter(title, links, parts) {
  const id = `chapter-${title}`;
  contents.append(element("a", { href: `#${id}`, class: "chapter" }, title), ...links);
  reference.append(element("h2", { id }, title), ...parts);
}

/** @param {string} hash */
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

const { info, tags, components } = contract;
reference.append(
  element("p", { class: "lead" }, `${info.summary} Version ${info.version}.`),
  ...prose(info.description),
);
for (const { name, description } of tags) {
  const tagged = routes.filter((route) => route.tags.includes(name));
  const links = tagged.map((r) => element("a", { href: `#${r.operationId}` }, ...routeName(r)));
  addChapter(name, links, [...prose(description), ...tagged.map(routeSection)]);
}
addChapter("errors", [], errors.map(errorSection));
// An object's section may link to more, which join the set while it is being read.
const objects = Array.from(schemas.linked, (name) => schemaSection(name, components.schemas[name]));
addChapter("objects", [], objects);

unfold(location.hash);
addEventListener("hashchange", () => unfold(location.hash));
// A link to the present fragment changes nothing in the address, though its section may be folded.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")?.hash === location.hash)
    unfold(location.hash);
});
