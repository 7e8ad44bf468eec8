// A pack of modules is gzipped: a line of JSON with each file's path and size, and then their bytes.

/** @typedef {Map<string, Uint8Array>} Pack */

/**
 * Each piece goes straight into its file, so the whole is never in memory twice.
 * @param {Response} response
 * @returns {Promise<Pack>}
 */
export async function unpacked(response) {
  const stream = /** @type {ReadableStream} */ (response.body);
  const reader = stream.pipeThrough(new DecompressionStream("gzip")).getReader();
  /** @type {Uint8Array} */
  let piece = new Uint8Array();
  /** Takes up to this many bytes. A pack that was cut off rejects. */
  const take = async (/** @type {(piece: Uint8Array) => number} */ count) => {
    if (!piece.length) piece = /** @type {Uint8Array} */ ((await reader.read()).value);
    const taken = piece.subarray(0, count(piece));
    piece = piece.subarray(taken.length);
    return taken;
  };

  const decoder = new TextDecoder();
  let heading = "";
  while (!heading.endsWith("\n")) {
    const line = await take((bytes) => bytes.indexOf("\n".charCodeAt(0)) + 1 || bytes.length);
    heading += decoder.decode(line, { stream: true });
  }
  const pack = new Map();
  for (const [path, size] of Object.entries(JSON.parse(heading))) {
    const file = new Uint8Array(size);
    for (let filled = 0; filled < size;) {
      const part = await take(() => size - filled);
      file.set(part, filled);
      filled += part.length;
    }
    pack.set(path, file);
  }
  await reader.read(); // Gzip's checksum comes last.
  return pack;
}

/**
 * Move a pack's files into Emscripten's file system.
 * @param {any} files
 * @param {Pack} pack
 */
export function writeFiles(files, pack) {
  for (const [path, content] of pack) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, content, { canOwn: true });
  }
  pack.clear();
}
