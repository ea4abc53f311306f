/** The worker's downloads. It tells the page how far they have come. */

/** @typedef {import("./python.js").Manifest["packs"][string]} Listed */

export class DownloadFailed extends Error {}

/** @type {Set<string>} */
const failed = new Set();
/** @type {Map<string, {size: number, received: number, label: string}>} */
const downloading = new Map();

function tellProgress() {
  const all = [...downloading.values()];
  const total = (/** @type {"size" | "received"} */ name) =>
    all.reduce((sum, each) => sum + each[name], 0);
  const download = { label: all[0]?.label, size: total("size"), received: total("received") };
  postMessage({ download: all.length ? download : null });
}

/** @param {URL} url @param {Listed} file */
async function fetchWhole(url, { size, label }) {
  const state = { size, received: 0, label };
  downloading.set(url.href, state);
  const response = await fetch(url, { cache: failed.has(url.href) ? "reload" : "force-cache" });
  if (!response.ok || !response.body) throw new Error(`The host answered ${response.status}.`);
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    bytes.set(read.value, state.received);
    state.received += read.value.length;
    tellProgress();
  }
  if (state.received < size) throw new Error("It was cut off.");
  return bytes;
}

/** A file's address changes with its content, so any whole copy that the browser has is right.
 *
 * Copies go into the site's own store, since the browser's usual cache drops large files. Over
 * plain http, or with storage switched off, there is no such store.
 */
export class Downloads {
  /** @param {string} site @param {Record<string, Listed>} listed */
  constructor(site, listed) {
    this.site = site;
    this.listed = listed;
    this.store = this.openStore().catch(() => null);
  }

  /** It drops what an earlier edition of the site left. */
  async openStore() {
    const store = await caches.open(`attention-explorer ${this.site}`);
    const wanted = new Set(Object.values(this.listed).map((file) => this.urlOf(file).href));
    for (const request of await store.keys()) if (!wanted.has(request.url)) store.delete(request);
    return store;
  }

  /** @param {Listed} file */
  urlOf(file) {
    return new URL(file.url, this.site);
  }

  /** @param {string} name */
  async get(name) {
    const [file, store] = [this.listed[name], await this.store];
    const url = this.urlOf(file);
    const kept = await store?.match(url);
    if (kept) return new Uint8Array(await kept.arrayBuffer());
    try {
      const bytes = await fetchWhole(url, file);
      store?.put(url, new Response(bytes)).catch(() => {}); // A full disk only costs a download.
      return bytes;
    } catch (cause) {
      failed.add(url.href);
      throw new DownloadFailed(`The download of ${file.label} failed.`, { cause });
    } finally {
      downloading.delete(url.href);
      tellProgress();
    }
  }
}
