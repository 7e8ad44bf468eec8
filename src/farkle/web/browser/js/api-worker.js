// The worker that answers the API. No reply leaves it before all that it shows is stored.

import { connect } from "./calls.js";
import { startPython, taken, tidyUp } from "./python.js";
import { Shelf } from "./shelf.js";
import { Store, Unsaved } from "./store.js";

const DATABASE = "/tmp/farkle.sqlite3";
/** SQLite counts its commits in these bytes of the file. */
const CHANGE_COUNTER = { offset: 24, length: 4 };

const otherTabs = new BroadcastChannel("farkle-games");
/** @type {Store | Unsaved} */
let store = new Store();
/** @type {Shelf} */
let shelf;
/** @type {any} Emscripten's file system. */
let files;
/** @type {any} `Api`, in api_worker.py. */
let api;
/** How often the file has been put back, taking with it a change that a reader may have seen. */
let rollbacks = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const page = connect(globalThis, {
  start,
  request,
  report: (...progress) => api.solves.report(...progress),
  cancelSolves: () => api.solves.cancel(),
  resumeSolves: () => api.solves.resume(),
});

/**
 * Gives whether games are saved.
 * @param {import("./site-files.js").Site} site
 */
async function start(site) {
  shelf = new Shelf(site);
  const opened = store.refresh().catch((/** @type {Error} */ error) => {
    // Any other error may pass, and the games must not seem to be gone meanwhile.
    const isRefused = ["SecurityError", "InvalidStateError", "ReferenceError"].includes(error.name);
    if (!isRefused) throw error;
    store = new Unsaved();
  });
  const [{ python, host }] = await Promise.all([startPython(site, shelf), opened]);
  files = python.FS;
  files.writeFile(DATABASE, store.bytes);
  const solver = { solve, stop: () => void page("stopSolver") };
  api = python.pyimport("farkle.web.browser.api_worker").Api(host, solver, DATABASE);
  tidyUp(python);
  otherTabs.onmessage = () => inTurn(refresh).catch(() => {}); // The next request tries again.
  return store instanceof Store;
}

/** @param {any} job */
async function solve(job) {
  const solved = await page("solve", job.toJs());
  for (const [key, bytes] of solved?.tables ?? []) await shelf.keep(key, bytes);
  return solved?.outcome;
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const finished = queue.then(work);
  queue = finished.catch(() => {});
  return finished;
}

/**
 * Gives the status, the headers and the body.
 * @param {string} method
 * @param {string[]} rest The address, the content type and the body.
 */
async function request(method, ...rest) {
  const ask = async () => taken(await api.request(method, ...rest));
  try {
    return await (method === "GET" ? read(ask) : inTurn(() => write(ask)));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return storageRefusal(method, error);
  }
}

/**
 * A read may wait long for a change, so it does not hold up the queue.
 * @param {() => Promise<unknown>} ask
 */
async function read(ask) {
  for (;;) {
    await inTurn(refresh);
    const before = rollbacks;
    const reply = await ask();
    await queue;
    if (rollbacks === before) return reply;
  }
}

/** @param {() => Promise<unknown>} ask */
async function write(ask) {
  for (;;) {
    await refresh();
    const before = changeCounter();
    const reply = await ask();
    if (changeCounter() === before || (await save())) return reply;
  }
}

function changeCounter() {
  const counter = new Uint8Array(CHANGE_COUNTER.length);
  const file = files.open(DATABASE, "r");
  files.read(file, counter, 0, counter.length, CHANGE_COUNTER.offset);
  files.close(file);
  return counter.join();
}

async function refresh() {
  if (await store.refresh()) useStoredFile();
}

function useStoredFile() {
  files.writeFile(DATABASE, store.bytes);
  api.reopen();
}

/** Gives false if another tab has saved first. Unless it is saved, the change is taken back. */
async function save() {
  const bytes = files.readFile(DATABASE);
  let isSaved = false;
  try {
    isSaved = await store.save(bytes).catch(async (error) => {
      if (error?.name !== "QuotaExceededError") throw error;
      await shelf.clear().catch(() => {});
      return store.save(bytes);
    });
  } finally {
    if (!isSaved) {
      rollbacks++;
      useStoredFile();
    }
  }
  if (isSaved) {
    otherTabs.postMessage("saved");
    page("saved");
  }
  return isSaved;
}

/**
 * @param {string} method
 * @param {DOMException} error
 */
function storageRefusal(method, error) {
  const isFull = error.name === "QuotaExceededError";
  if (isFull) page("full");
  const failure = method === "GET" ? "Cannot read the games" : "Nothing was saved";
  const cause = isFull
    ? "this browser’s storage is full. Make room on the device"
    : `this browser’s storage failed (${error.name}). Reload the page`;
  const detail = [{ field: "storage", message: `${failure}: ${cause}, then try again.` }];
  return [503, [["content-type", "application/json"]], JSON.stringify({ code: "storage", detail })];
}
