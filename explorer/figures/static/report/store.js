/** A student's report. It is kept in their browser, so it outlasts a reload and reaches no server. */

/**
 * @typedef {{kind: "figure", id: string, time: number, title: string, picture: string,
 *   sentence: string, caption: string, note: string}} Gathered `picture` is SVG, as a data URL.
 * @typedef {{kind: "guess", id: string, time: number, lesson: string, question: string,
 *   guess: string, answer: string, isRight: boolean | null}} Guess
 * @typedef {{kind: "name", id: "name", time: number, name: string}} Name
 * @typedef {Gathered | Guess | Name} Entry
 */

const FORMAT_VERSION = 1;
const TABLE = "entries";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("attention-explorer-report", FORMAT_VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "id" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** It ends only when the change is stored, since a full disk refuses it at the very end.
 * @type {(action: (table: IDBObjectStore) => IDBRequest) => Promise<any>} */
async function transact(action) {
  opening ??= openDatabase();
  const transaction = (await opening).transaction(TABLE, "readwrite");
  const request = action(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Entry} entry */
export const keep = (entry) => transact((table) => table.put(entry));

/** @param {string} id */
export const remove = (id) => transact((table) => table.delete(id));

export const removeAll = () => transact((table) => table.clear());

/** A browser may refuse, or ask the visitor. Over plain http it cannot be asked. */
export const askToKeep = () => navigator.storage?.persist?.().catch(() => false);

export async function readReport() {
  /** @type {Entry[]} */
  const entries = await transact((table) => table.getAll());
  entries.sort((a, b) => a.time - b.time);
  return {
    name: entries.find((entry) => entry.kind === "name")?.name ?? "",
    figures: entries.filter((entry) => entry.kind === "figure"),
    guesses: entries.filter((entry) => entry.kind === "guess"),
  };
}

/** Only the first guess at a question counts, so the table refuses a second.
 * @param {Omit<Guess, "kind" | "id" | "time">} guess */
export function keepGuess(guess) {
  const id = JSON.stringify([guess.lesson, guess.question]);
  const entry = { ...guess, kind: "guess", id, time: Date.now() };
  // A browser that stores nothing says so in the report's dialog, and not in mid-lesson.
  return transact((table) => table.add(entry)).catch(() => {});
}
