// Starting Python in a worker, with its modules.

import { siteFile, unzipped } from "./site-files.js";

const DEFAULT_DEVICE_GB = 4;
const SOLVE_BYTES_PER_GB = 75e6;
/** Pyodide wants its library as an archive, and this one is empty: the packs hold the modules. */
const NO_ARCHIVE = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`;

/**
 * @param {import("./site-files.js").Site} site
 * @param {import("./shelf.js").Shelf} shelf
 * @param {("first" | "rest")[]} packs The modules to start with.
 */
export async function startPython(site, shelf, packs) {
  /** @param {"first" | "rest"} name */
  const pack = async (name) => unzipped(await siteFile(site, site.modules[name]));
  const folder = new URL(site.pyodide, site.root).href;
  const arriving = Promise.all(packs.map(pack));
  const loading = Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]).then(([{ loadPyodide }, { default: createModule }]) =>
    loadPyodide({
      indexURL: folder,
      lockFileContents: site.pyodideLock,
      packageBaseUrl: folder,
      stdLibURL: NO_ARCHIVE,
      env: site.environment,
      createPyodideModule: (/** @type {any} */ settings) => rejecting(createModule, settings),
      fsInit: async (/** @type {any} */ files) => {
        for (const one of await arriving) unpack(files, one);
      },
    }),
  );
  const [python] = await Promise.all([loading, arriving]);
  python.FS.mkdirTree(site.environment.FARKLE_CACHE_DIR);
  python.runPython(`
    import gc; gc.disable()  # Importing makes many objects, and no garbage.
    import pydantic; pydantic.BaseModel.model_config["defer_build"] = True  # Few are ever used.
  `);

  /** @type {Set<string>} */
  const fetched = new Set();
  let hasAllModules = packs.includes("rest");
  const deviceGb = /** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory;
  // `Host`, in device.py.
  const host = {
    memory: Math.min(deviceGb ?? DEFAULT_DEVICE_GB, 8) * SOLVE_BYTES_PER_GB,
    async loadAllModules() {
      if (!hasAllModules) unpack(python.FS, await pack("rest"));
      hasAllModules = true;
    },
    tableKeys: async () => [...Object.keys(site.tables), ...(await shelf.keptKeys())],
    /**
     * @param {string} key
     * @param {string} path
     */
    async fetchTable(key, path) {
      const zipped = await shelf.get(key);
      const table = zipped && (await unzipped(new Blob([zipped])).catch(() => null));
      if (!table) return false;
      python.FS.writeFile(path, table, { canOwn: true });
      fetched.add(key);
      return true;
    },
  };
  return { python, host, fetched };
}

/**
 * Call this once the imports are over.
 * @param {any} python
 */
export function collectGarbage(python) {
  python.runPython("gc.freeze(); gc.set_threshold(100_000); gc.enable()");
}

/**
 * If its WebAssembly does not arrive, Pyodide logs a warning and waits for ever.
 * @param {(settings: any) => Promise<unknown>} createModule
 * @param {any} settings
 */
function rejecting(createModule, settings) {
  return new Promise((resolve, reject) => {
    const warn = console.warn;
    console.warn = (...parts) => (parts[0] instanceof Error ? reject(parts[0]) : warn(...parts));
    createModule(settings)
      .then(resolve, reject)
      .finally(() => (console.warn = warn));
  });
}

/**
 * A pack is a line of JSON with each file's path and size, and then their bytes.
 * @param {any} files Emscripten's file system.
 * @param {Uint8Array} pack
 */
function unpack(files, pack) {
  let offset = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
  for (const [path, size] of Object.entries(sizes)) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/**
 * A Python value as plain JavaScript, freeing its proxy.
 * @param {any} proxy
 */
export function taken(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}
