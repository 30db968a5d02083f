import assert from "node:assert/strict";
import { request } from "node:http";
import { it } from "node:test";
import { PHONE, Playground, SERVICE, openPage, serve, shell, suite } from "./support.js";

const REFERENCE = `${SERVICE}playground/reference.html`;

suite("pages", () => {
  it("lets a page on another origin call the API", async (t) => {
    const origin = await serve(t, (_, response) => response.end("Another site"));
    const page = await openPage(t, origin);
    const post = (body) =>
      page.evaluate(
        async ([url, json]) => {
          // This content type makes the browser send a preflight.
          const headers = { "Content-Type": "application/json" };
          const response = await fetch(url, { method: "POST", headers, body: json });
          return { ...(await response.json()), header: response.headers.get("Solver-Status") };
        },
        [`${SERVICE}lights`, JSON.stringify(body)],
      );
    const { lamps, header } = await post({ grid: [[1, 2]] });
    assert.deepEqual([lamps, header], [[[0, 1, 2]], "optimal"]);
    assert.equal((await post({ grid: [] })).code, "invalid_grid");
  });

  it("works behind a path prefix, and asks for nothing outside it", async (t) => {
    const strays = [];
    const proxy = await serve(t, (incoming, outgoing) => {
      const { url, method, headers } = incoming;
      if (!url.startsWith("/tools/grid/")) return outgoing.end(`${strays.push(url)}`);
      const upstream = request(SERVICE + url.slice("/tools/grid/".length), { method, headers });
      upstream.on("response", (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(upstream);
    });
    const page = await openPage(t, `${proxy}tools/grid/`);
    const tab = new Playground(page);
    assert.equal((await tab.result()).state, "optimal");
    await page.getByRole("link", { name: "API reference" }).click();
    await page.locator("#solveLights").waitFor();
    await page.getByRole("link", { name: "Playground" }).click();
    assert.equal((await tab.result()).state, "optimal");
    assert.deepEqual(strays, []);
  });

  it("documents every route, parameter and status, with no dead link", async (t) => {
    const page = await openPage(t, REFERENCE);
    const { paths, components } = await (await fetch(`${SERVICE}openapi.json`)).json();
    const operations = Object.values(paths).flatMap(Object.values);
    for (const { operationId, summary, parameters = [], responses } of operations) {
      const section = page.locator(`#${operationId}`);
      assert.ok((await section.textContent()).includes(summary));
      const terms = await section.locator("dt code").allTextContents();
      const names = parameters.map(
        (p) => p.name ?? components.parameters[p.$ref.split("/").pop()].name,
      );
      for (const term of [...names, ...Object.keys(responses)])
        assert.ok(terms.includes(term), term);
    }
    const dead = await page.$$eval("a[href^='#']", (links) =>
      links.map((link) => link.hash).filter((hash) => !document.querySelector(hash)),
    );
    assert.deepEqual(dead, []);
    assert.doesNotMatch(await page.locator("main").textContent(), /undefined|\[object|`/);
  });

  it("has reference commands that print the replies shown", async (t) => {
    const page = await openPage(t, REFERENCE);
    await page.locator("#solveLights").waitFor();
    const examples = await page.locator("figure:has(.reply)").all();
    assert.ok(examples.length >= 3);
    for (const example of examples) {
      const [command, reply] = await example.locator("pre").allTextContents();
      assert.equal(JSON.parse(await shell(command)).answer, JSON.parse(reply).answer);
    }
  });

  it("fits a phone, in light and dark", async (t) => {
    const page = await openPage(t, SERVICE, PHONE);
    for (const url of [`${SERVICE}#lights`, `${SERVICE}#toggle`, `${SERVICE}#cctv`, REFERENCE]) {
      await page.goto(url);
      await page.locator("#result[aria-busy=false], #solveLights").waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, url);
    }
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
  });
});
