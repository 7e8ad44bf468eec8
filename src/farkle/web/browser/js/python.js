// Starting Python in a worker, with its modules.

import { unpacked, writeFiles } from "./packs.js";
import { siteFile, unzipped } from "./site-files.js";

const DEFAULT_DEVICE_GB = 4;
const SOLVE_BYTES_PER_GB = 75e6;
/** Pyodide wants its library as an archive, and this one is empty: the packs hold the modules. */
const NO_ARCHIVE = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`;

/**
 * @param {import("./site-files.js").Site} site
 * @param {import("./shelf.js").Shelf} shelf
 */
export async function startPython(site, shelf) {
  /** @param {"first" | "rest"} name */
  const pack = async (name) => unpacked(await siteFile(site, site.modules[name]));
  const folder = new URL(site.pyodide, site.root).href;
  const arriving = pack("first");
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
      fsInit: async (/** @type {any} */ files) => writeFiles(files, await arriving),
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
  let hasAllModules = false;
  const deviceGb = /** @type {{ deviceMemory?: number }} */ (navigator).deviceMemory;
  // `Host`, in device.py.
  const host = {
    memory: Math.min(deviceGb ?? DEFAULT_DEVICE_GB, 8) * SOLVE_BYTES_PER_GB,
    async loadAllModules() {
      if (!hasAllModules) writeFiles(python.FS, await pack("rest"));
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
 * Call this once the imports are over. The files of modules are not read a second time.
 * @param {any} python
 */
export function tidyUp(python) {
  const imported = python.runPython(`
    import sys
    gc.freeze(); gc.set_threshold(100_000); gc.enable()
    {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
  `);
  for (const path of taken(imported)) {
    if (!/\.(pyc|so)$/.test(path)) continue;
    const { contents } = python.FS.lookupPath(path).node;
    python.FS.truncate(path, 0);
    contents.buffer.transfer?.(0); // An idle worker would not collect it for a long time.
  }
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
 * A Python value as plain JavaScript, freeing its proxy.
 * @param {any} proxy
 */
export function taken(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}
