/** A student's report. It is kept in their browser, so it outlasts a reload and reaches no server. */

/**
 * @typedef {{kind: "figure", id: string, time: number, title: string, picture: string,
 *   sentence: string, caption: string, note: string, folder?: string, task?: number}} Gathered
 * `picture` is SVG, as a data URL. With a folder, it belongs to that homework.
 * @typedef {{kind: "guess", id: string, time: number, lesson: string, question: string,
 *   guess: string, answer: string, isRight: boolean | null}} Guess
 * @typedef {{kind: "name", id: "name", time: number, name: string}} Name
 * @typedef {{kind: "folder", id: string, time: number, sheet: string, name: string,
 *   ticket: string}} Folder One student's work on one sheet. See `homework/work.js`.
 * @typedef {{kind: "answer", id: string, time: number, folder: string, task: number,
 *   digest: string, question: string, text: string, isUnread?: boolean, checked?: string,
 *   isRight?: boolean, isShown?: boolean}} Answer
 * @typedef {Gathered | Guess | Name | Folder | Answer} Entry
 * @typedef {{folder: string, title: string, task: number, save: () => Promise<void>}} Homework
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

/** @type {() => Homework | null} */
let findHomework = () => null;

/** While a student has a sheet open, the report is that sheet's. @param {typeof findHomework} find */
export function gatherInto(find) {
  findHomework = find;
}

export const openHomework = () => findHomework();

export async function readEntries() {
  /** @type {Entry[]} */
  const entries = await transact((table) => table.getAll());
  return entries.sort((a, b) => a.time - b.time);
}

/** One homework's, or else what belongs to none. @param {string} [folder] */
export async function readReport(folder) {
  const every = await readEntries();
  const entries = every.filter(
    (entry) => ("folder" in entry ? entry.folder : undefined) === folder,
  );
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
