// Keeps each tab's work in the browser, so that it outlives a reload or a closed window.
//
// It goes in IndexedDB, since a few large grids would overflow localStorage. Each window writes
// records of its own, so two windows never overwrite each other. A new window starts from the latest.

/** @import { Session } from "./session.js" */
import { address } from "../api.js";
import { Draft, sameParts } from "./draft.js";

/**
 * @typedef {Pick<Session, "draft" | "values" | "toolIndex">} Work
 * @typedef {Work & { path: string, window: string, savedAt: number }} Saved
 */

/** Services behind different path prefixes share an origin. */
const NAME = `gridsolve ${address("").pathname}`;
const STORE = "work";
const WINDOWS_KEPT = 5;
/** A larger grid is written only once the edits pause, so that a stroke stays smooth. */
const MOST_CELLS_KEPT_AT_ONCE = 100_000;
const PAUSE_MS = 150;

/** @param {Session} session */
const versionOf = ({ revision, values, toolIndex }) => [revision, values, toolIndex];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** @type {IDBDatabase | undefined} Missing where the browser allows no storage. */
  #database;
  #window = "";
  /** @type {Saved[]} The latest first. */
  #found = [];
  /** @type {Map<Session, unknown[]>} What each had when it was last written or read. */
  #kept = new Map();
  #hasWarned = false;

  /** @param {Session[]} sessions They get back what they held. */
  async open(sessions) {
    try {
      this.#window = sessionStorage[`${NAME} window`] ??= String(Math.random());
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore(STORE, { keyPath: ["path", "window"] });
      const database = await resultOf(opening);
      this.#found = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
      this.#found.sort((a, b) => b.savedAt - a.savedAt);
      this.#database = database;
    } catch {
      // The page works without storage, and `keep` tells of it.
    }
    for (const session of sessions) {
      this.#restore(session);
      this.#kept.set(session, versionOf(session));
    }
  }

  /** The path of the tab that was open last. */
  get lastTab() {
    return this.#database ? (sessionStorage[`${NAME} tab`] ?? this.#found[0]?.path) : undefined;
  }

  set lastTab(path) {
    if (this.#database) sessionStorage[`${NAME} tab`] = path;
  }

  /**
   * Writes a session's work if it has changed. A page gets no reliable last moment before it
   * closes, so this cannot wait for that.
   * @param {Session} session
   */
  async keep(session) {
    const version = versionOf(session);
    if (sameParts(version, this.#kept.get(session) ?? [])) return;
    this.#kept.set(session, version);
    const large = session.draft.grid.cells.length > MOST_CELLS_KEPT_AT_ONCE;
    if (large) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (this.#kept.get(session) !== version || (await this.#save(session))) return;
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    session.notify({
      text: "This browser will not store your work. Download the request to keep it.",
    });
  }

  /** @param {Session} session */
  #restore(session) {
    const records = this.#found.filter(({ path }) => path === session.problem.path);
    const saved = records.find(({ window }) => window === this.#window) ?? records[0];
    if (!saved) return;
    session.draft = Draft.revive(saved.draft);
    session.draft.options = { ...session.defaults, ...saved.draft.options };
    session.values = saved.values;
    session.toolIndex = saved.toolIndex < session.problem.tools.length ? saved.toolIndex : 0;
    for (const old of records.slice(WINDOWS_KEPT).filter((record) => record !== saved)) {
      this.#store?.delete([old.path, old.window]);
    }
  }

  /**
   * @param {Session} session
   * @returns {Promise<boolean>} Whether the work is now safe.
   */
  async #save({ problem, draft, values, toolIndex }) {
    const key = { path: problem.path, window: this.#window };
    try {
      const store = this.#store;
      if (!store) return false;
      store.put({ ...key, savedAt: Date.now(), draft, values, toolIndex });
      const { transaction } = store;
      // Otherwise the write waits for this page's next turn, which a closing page never gets.
      transaction.commit();
      return await new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
    } catch {
      return false;
    }
  }

  get #store() {
    return this.#database?.transaction(STORE, "readwrite").objectStore(STORE);
  }
}
