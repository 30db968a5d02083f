import assert from "node:assert/strict";
import { it } from "node:test";
import { PHONE, SERVICE, openPage, shell, suite } from "./support.js";

async function openReference(t, device) {
  const page = await openPage(t, `${SERVICE}playground/reference.html`, device);
  await page.locator("#solveLights").waitFor();
  return page;
}

const contract = await (await fetch(`${SERVICE}openapi.json`)).json();

/** Every description in a part of the document, as the page writes it. */
function descriptions(part) {
  if (typeof part !== "object" || part === null) return [];
  const own = typeof part.description === "string" ? part.description.split(/\n{2,}/) : [];
  return [
    ...own.map((text) => text.replaceAll("`", "").trim()),
    ...Object.values(part).flatMap(descriptions),
  ];
}

suite("reference", () => {
  it("documents every route, parameter and status, with no dead link", async (t) => {
    const page = await openReference(t);
    const nameOf = (p) => p.name ?? contract.components.parameters[p.$ref.split("/").pop()].name;
    for (const { parameters: shared = [], ...operations } of Object.values(contract.paths)) {
      for (const { operationId, parameters = [], responses } of Object.values(operations)) {
        const section = page.locator(`#${operationId}`);
        const terms = await section.locator("dt code, h4, p > a").allTextContents();
        for (const term of [...[...shared, ...parameters].map(nameOf), ...Object.keys(responses)]) {
          assert.ok(
            terms.includes(term) || terms.includes(`Reply ${term}`),
            `${operationId} ${term}`,
          );
        }
      }
    }
    const dead = await page.$$eval("a[href^='#']", (links) =>
      links.map((link) => link.hash).filter((hash) => !document.querySelector(hash)),
    );
    assert.deepEqual(dead, []);
    assert.doesNotMatch(await page.locator("main").textContent(), /undefined|\[object|`/);
  });

  it("drops no description", async (t) => {
    const page = await openReference(t);
    const text = await page.locator("main").textContent();
    const missing = descriptions([contract.paths, contract.components]).filter(
      (d) => !text.includes(d),
    );
    assert.deepEqual(missing, []);
    assert.match(await page.locator("#CctvSolution").textContent(), /N is toward row 0/);
  });

  it("has 404, 405 and an example error, and no body errors where there is no body", async (t) => {
    const page = await openReference(t);
    assert.equal(await page.locator("#NotFound h3").textContent(), "404");
    assert.equal(await page.locator("#MethodNotAllowed h3").textContent(), "405");
    assert.equal(
      JSON.parse(await page.locator("#BadRequest pre").first().textContent()).status,
      400,
    );
    await page.getByRole("link", { name: "GET /toggle/random" }).click();
    await page.locator("#randomToggle").getByRole("link", { name: "400" }).click();
    assert.doesNotMatch(await page.locator("details:target[open]").textContent(), /malformed_body/);
  });

  it("has commands that print the replies shown", async (t) => {
    const page = await openReference(t);
    const examples = await page.locator("figure:has(.reply)").all();
    assert.ok(examples.length >= 3);
    for (const example of examples) {
      const [command, reply] = await example.locator("pre").allTextContents();
      assert.equal(JSON.parse(await shell(command)).answer, JSON.parse(reply).answer);
    }
  });

  it("is short on a phone, and keeps its contents in reach", async (t) => {
    const page = await openReference(t, PHONE);
    assert.ok((await page.locator("body").boundingBox()).height < 7000);
    await page.$$eval("details", (all) => all.forEach((section) => (section.open = true)));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    await page.locator("#Problem").scrollIntoViewIfNeeded();
    assert.equal((await page.locator("nav").boundingBox()).y, 0);
  });
});
