/** What the site keeps in this browser: the visitor's files, and what was made of them.
 * `host/storage.py` says what goes in. Each site on a host has a database of its own. */

const FORMAT_VERSION = 1;
const TABLE = "entries";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} site The site's address. */
export function openStorage(site) {
  const opening = (async () => {
    const request = indexedDB.open(`attention-explorer ${new URL(site).pathname}`, FORMAT_VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    return resultOf(request);
  })();

  /** @param {(table: IDBObjectStore) => void} change */
  async function write(change) {
    const transaction = (await opening).transaction(TABLE, "readwrite");
    change(transaction.objectStore(TABLE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return {
    /** @returns {Promise<Record<string, Uint8Array>>} */
    async readAll() {
      const table = (await opening).transaction(TABLE).objectStore(TABLE);
      const [names, contents] = await Promise.all(
        [table.getAllKeys(), table.getAll()].map(resultOf),
      );
      return Object.fromEntries(names.map((name, at) => [name, contents[at]]));
    },
    /** @param {Record<string, Uint8Array | undefined>} changes One with no content is removed. */
    keep: (changes) =>
      write((table) => {
        for (const [name, content] of Object.entries(changes)) {
          if (content) table.put(content, name);
          else table.delete(name);
        }
      }),
    clear: () => write((table) => table.clear()),
  };
}
