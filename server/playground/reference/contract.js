// The service's own OpenAPI document.

/** @import { Schema } from "./schema.js" */
import { address, call } from "../api.js";
import { setText } from "../dom.js";
import { Schemas } from "./schema.js";

/**
 * The parts of OpenAPI that the document uses.
 * @typedef {{ description?: string, required?: boolean, schema: Schema }} Header
 * @typedef {Header & { name: string }} Field
 * @typedef {{ summary?: string, value: unknown }} Example
 * @typedef {Record<string, { schema?: Schema, examples?: Record<string, Example> }>} Content
 * @typedef {{ $ref?: string, description: string, headers?: Record<string, Header>, content?: Content }} Answer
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
 * @property {Record<string, { parameters?: Field[] } & Record<string, Operation>>} paths
 * @property {{ schemas: Record<string, Schema>, responses: Record<string, Answer> }} components
 */

/** @type {Contract} */
export const contract = await call(address("openapi.json")).then(
  ({ json }) => json,
  (error) => {
    setText("error", error.message);
    throw error;
  },
);

export const schemas = new Schemas(contract);

/** @type {Route[]} Each with its own parameters, and then those of its path. */
export const routes = Object.entries(contract.paths).flatMap(([path, item]) => {
  const { parameters: shared = [], ...operations } = item;
  return Object.entries(operations).map(([method, operation]) => {
    const parameters = [...(operation.parameters ?? []), ...shared].map((p) => schemas.resolve(p));
    const distinct = parameters.filter(
      (p, i) => parameters.findIndex((q) => q.name === p.name) === i,
    );
    return { ...operation, method, path, parameters: distinct };
  });
});

/** The answers that are errors, each with its status if a route lists it. */
export const errors = Object.entries(contract.components.responses)
  .filter(([, { content = {} }]) => "application/problem+json" in content)
  .map(([name, answer]) => {
    const listed = routes.flatMap(({ responses }) => Object.entries(responses));
    const [status] = listed.find(([, { $ref }]) => $ref?.endsWith(`/${name}`)) ?? [];
    return { name, answer, status: status ?? answer.description.match(/status (\d+)/)?.[1] ?? "" };
  })
  .sort((a, b) => a.status.localeCompare(b.status));
