/** Starting Pyodide with the site's files, and calling our Python. It runs in a worker or in Node. */

/**
 * @typedef {object} Manifest As `site/packs.py` writes it.
 * @property {Record<string, {url: string, size: number, label: string}>} packs
 * @property {string[]} core The packs that Python cannot start without.
 * @property {Record<string, string>} files The pack of each file that comes later, by its path.
 * @property {Record<string, string>} modules The same for packages, by their names.
 * @property {string[]} paths Where Python looks for modules.
 * @typedef {(pack: string) => Promise<Uint8Array<ArrayBuffer>>} Download
 */

/** A pack is gzipped: the length of a JSON list of paths and sizes, that list, and the files.
 * @param {Uint8Array<ArrayBuffer>} packed @returns {Promise<[string, Uint8Array][]>} */
export async function unpack(packed) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let offset = 4 + new DataView(bytes.buffer).getUint32(0, true);
  /** @type {[string, number][]} */
  const listing = JSON.parse(new TextDecoder().decode(bytes.subarray(4, offset)));
  return listing.map(([path, size]) => {
    offset += size;
    return [path, bytes.subarray(offset - size, offset)];
  });
}

/** @type {(pyodide: any, files: [string, Uint8Array][]) => void} */
function writeFiles({ FS }, files) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
}

/** Pyodide makes None of undefined, but an object of its own of null. @type {(value: any) => any} */
function withoutNull(value) {
  if (Array.isArray(value)) return value.map(withoutNull);
  if (value?.constructor !== Object) return value ?? undefined;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withoutNull(each)]));
}

/** @param {Promise<any>} starting Pyodide. @param {Manifest} manifest @param {Download} download */
export async function startPython(starting, manifest, download) {
  const [pyodide, ...core] = await Promise.all([
    starting,
    ...manifest.core.map((pack) => download(pack).then(unpack)),
  ]);
  /** @type {[string, Uint8Array][]} */
  const placeholders = Object.keys(manifest.files).map((path) => [path, new Uint8Array()]);
  writeFiles(pyodide, [...placeholders, ...core.flat()]);
  pyodide.pyimport("sys").path.extend(pyodide.toPy(manifest.paths));
  const { Fetching } = pyodide.pyimport("explorer.site.host.fetching");
  const fetching = Fetching(pyodide.toPy(manifest.files), pyodide.toPy(manifest.modules));

  /** Call a Python function with plain values, and download whatever it turns out to need.
   * @param {any} work @param {unknown[]} values @returns {Promise<any>} */
  async function call(work, ...values) {
    for (;;) {
      const converted = values.map((value) => pyodide.toPy(withoutNull(value)));
      const reply = fetching.attempt(work, ...converted);
      const { needs, result } = reply.toJs({ dict_converter: Object.fromEntries });
      for (const proxy of [reply, ...converted]) proxy?.destroy?.();
      if (!needs) return result;
      writeFiles(pyodide, await unpack(await download(needs)));
      fetching.arrived(needs);
    }
  }
  return { pyodide, call };
}
