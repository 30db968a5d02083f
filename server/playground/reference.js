// Renders the API reference from the service's own OpenAPI document, so that it cannot go stale.

/** @import { Phrase, Schema } from "./schema.js" */
import { address, call } from "./api.js";
import { curlGet, curlPost } from "./curl.js";
import { byId, element, setText } from "./dom.js";
import { Schemas, code } from "./schema.js";

/**
 * The parts of OpenAPI that the document uses.
 * @typedef {{ description?: string, required?: boolean, schema: Schema }} Header
 * @typedef {Header & { name: string }} Field
 * @typedef {{ summary?: string, value: unknown }} Example
 * @typedef {Record<string, { schema?: Schema, examples?: Record<string, Example> }>} Content
 * @typedef {{ description: string, headers?: Record<string, Header>, content?: Content }} Answer
 *
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string[]} tags
 * @property {string} summary
 * @property {string} [description]
 * @property {Field[]} [parameters]
 * @property {{ content: Content }} [requestBody]
 * @property {Record<string, Answer>} responses
 *
 * @typedef {Operation & { method: string, path: string }} Route
 *
 * @typedef {object} Contract
 * @property {{ version: string, summary: string, description: string }} info
 * @property {{ name: string, description: string }[]} tags
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{ schemas: Record<string, Schema> }} components
 */

const JSON_TYPE = "application/json";

/** @type {Contract} */
const contract = await call(address("openapi.json")).then(
  (response) => response.json(),
  (error) => {
    setText("error", error.message);
    throw error;
  },
);
const schemas = new Schemas(contract);

/** The Markdown that the document uses: paragraphs and code spans. */
function prose(markdown = "") {
  const paragraphs = markdown.split(/\n{2,}/).filter(Boolean);
  return paragraphs.map((text) =>
    element("p", {}, ...text.split("`").map((part, i) => (i % 2 ? code(part) : part))),
  );
}

/** @type {(term: Phrase, ...details: Node[]) => HTMLElement} */
const entry = (term, ...details) =>
  element("div", {}, element("dt", {}, ...term), element("dd", {}, ...details));

/** @type {(title: string, entries: Node[]) => Node[]} */
const titledList = (title, entries) =>
  entries.length > 0 ? [element("h4", {}, title), element("dl", {}, ...entries)] : [];

/** @param {Phrase} phrase */
const typeLine = (phrase) => element("p", { class: "type" }, ...phrase);

/** @param {Field} field */
function fieldEntry({ name, required, schema, description }) {
  return entry(
    [code(name), required ? element("small", {}, " required") : ""],
    typeLine(schemas.describe(schema)),
    ...prose(description ?? schemas.resolve(schema).description),
  );
}

/** @param {Content} content */
function bodyEntries(content) {
  return Object.entries(content).map(([name, { schema = {} }]) => fieldEntry({ name, schema }));
}

/** @type {(status: string, answer: Answer) => HTMLElement} */
function answerEntry(status, { description, content = {}, headers = {} }) {
  const bodies = Object.entries(content).map(([type, { schema }]) =>
    typeLine(schema ? [`${type}: `, ...schemas.describe(schema)] : [type]),
  );
  const fields = Object.keys(headers).map((name) =>
    fieldEntry({ ...schemas.resolve(headers[name]), name, required: false }),
  );
  const list = element("dl", {}, ...fields);
  const details = fields.length
    ? [element("details", {}, element("summary", {}, "Headers"), list)]
    : [];
  return entry([code(status)], ...prose(description), ...bodies, ...details);
}

/**
 * Each example request as a command. The reply's example of the same name is what it prints.
 * @param {Route} route
 */
function examples({ path, requestBody, responses }) {
  const url = address(path.slice(1));
  if (!requestBody) return [element("figure", {}, element("pre", {}, curlGet(url)))];
  const replies = responses[200].content?.[JSON_TYPE].examples ?? {};
  return Object.entries(requestBody.content).flatMap(([type, media]) =>
    Object.entries(media.examples ?? {}).map(([name, { summary = name, value }]) => {
      const body = type === JSON_TYPE ? JSON.stringify(value) : String(value);
      const reply = type === JSON_TYPE && replies[name];
      return element(
        "figure",
        {},
        element("figcaption", {}, summary),
        element("pre", {}, curlPost(url, body)),
        reply ? element("pre", { class: "reply" }, JSON.stringify(reply.value)) : "",
      );
    }),
  );
}

/** @param {Route} route */
const routeName = ({ method, path }) => [
  element("b", { class: method }, method.toUpperCase()),
  ` ${path}`,
];

/** @param {Route} route */
function routeSection(route) {
  const { parameters = [], requestBody, responses } = route;
  const answers = Object.keys(responses).map((n) => answerEntry(n, schemas.resolve(responses[n])));
  return element(
    "section",
    { id: route.operationId, class: "card" },
    element("h3", {}, ...routeName(route)),
    element("p", { class: "lead" }, route.summary),
    ...prose(route.description),
    ...examples(route),
    ...titledList(
      "Query",
      parameters.map((field) => fieldEntry(schemas.resolve(field))),
    ),
    ...titledList("Body", bodyEntries(requestBody?.content ?? {})),
    ...titledList("Responses", answers),
  );
}

/** @param {[string, Schema]} named */
function schemaSection([name, schema]) {
  const members = schemas.members(schema).map(fieldEntry);
  return element(
    "section",
    { id: name, class: "card" },
    element("h3", {}, name),
    ...prose(schema.description),
    members.length > 0 ? element("dl", {}, ...members) : typeLine(schemas.describe(schema)),
  );
}

/** @type {(title: string, links: Node[], parts: Node[]) => void} */
function addChapter(title, links, parts) {
  byId("contents", HTMLElement).append(element("h2", {}, title), ...links);
  byId("reference", HTMLElement).append(element("h2", {}, title), ...parts);
}

const { info, tags, paths, components } = contract;
const routes = Object.entries(paths).flatMap(([path, operations]) =>
  Object.entries(operations).map(([method, operation]) => ({ ...operation, method, path })),
);
byId("reference", HTMLElement).append(
  element("p", { class: "lead" }, `${info.summary} Version ${info.version}.`),
  ...prose(info.description),
);
for (const { name, description } of tags) {
  const tagged = routes.filter((route) => route.tags.includes(name));
  const links = tagged.map((r) => element("a", { href: `#${r.operationId}` }, ...routeName(r)));
  addChapter(name, links, [...prose(description), ...tagged.map(routeSection)]);
}
const named = Object.entries(components.schemas).filter(([, s]) => schemas.hasSection(s));
const schemaLinks = named.map(([name]) =>
  element("a", { href: `#${name}`, class: "schema" }, name),
);
addChapter("schemas", schemaLinks, named.map(schemaSection));
// The browser looked for the address's fragment before the sections existed.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
