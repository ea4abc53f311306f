/** The worker in which Python runs, so that the page never waits for it.
 *
 * It acts on all the events that have come, and then sends one screen. While a job is going and
 * nothing else is asked, it gives the job a slice of time, over and over.
 */

import { DownloadFailed, Downloads } from "./downloads.js";
import { startPython, unpack } from "./python.js";
import { openStorage } from "./storage.js";

/** @typedef {{name: string, values: string, files: File[]}} Question For a service. */

const BETWEEN_SCREENS = 400; // Milliseconds, while only a job's progress changes.
const NOT_KEPT = "This browser would not store your text, so it will be gone after a reload.";

const site = /** @type {string} */ (new URL(location.href).searchParams.get("site"));
const storage = openStorage(site);
const otherTabs = new BroadcastChannel(`attention-explorer storage ${site}`);
/** @type {{number?: number, event?: object, question?: Question, query?: string}[]}
 * A message with none of the last three only asks again. */
const inbox = [];
let wake = (/** @type {unknown} */ _) => {};

/** @param {(typeof inbox)[number]} message */
function receive(message) {
  inbox.push(message);
  wake(null);
}

addEventListener("message", ({ data }) => receive(data));
otherTabs.addEventListener("message", ({ data: changes }) =>
  receive({ event: { do: "hear_of_another_tab", changes } }),
);

/** @param {Record<string, Uint8Array | undefined>} changes */
const keep = (changes) =>
  storage.keep(changes).then(
    () => otherTabs.postMessage(changes),
    () => postMessage({ warning: NOT_KEPT }),
  );

const alarm = new MessageChannel(); // A timer would idle for 4 ms after every slice of a job.
alarm.port1.onmessage = () => wake(null);

/** Let messages in. With nothing else to do, wait for one. @param {boolean} isWorking */
const pause = (isWorking) =>
  new Promise((resolve) => {
    wake = resolve;
    if (isWorking) alarm.port2.postMessage(null);
  });

/** Pyodide is handed its files, so that they too come with progress, and only once.
 * @param {(name: string) => Promise<Uint8Array<ArrayBuffer>>} download */
async function startPyodide(download) {
  const [packed, library] = await Promise.all([download("runtime"), download("standard library")]);
  const files = Object.fromEntries(await unpack(packed));
  /** @type {(content: any, type: string) => string} */
  const addressOf = (content, type) => URL.createObjectURL(new Blob([content], { type }));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(
      (name) => import(addressOf(files[name], "text/javascript")),
    ),
  );
  return loadPyodide({
    // It adds the file's name to this, and a fetch ignores what follows a #.
    indexURL: `${addressOf(files["pyodide.asm.wasm"], "application/wasm")}#`,
    stdLibURL: addressOf(library, "application/zip"),
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
    createPyodideModule,
  });
}

async function start() {
  /** @type {import("./python.js").Manifest} */
  const manifest = await (await fetch(new URL("manifest.json", import.meta.url))).json();
  const downloads = new Downloads(site, manifest.packs);
  const download = (/** @type {string} */ name) => downloads.get(name);
  const { pyodide, call } = await startPython(startPyodide(download), manifest, download);
  const kept = await storage.readAll().catch(() => ({}));
  const { Session } = pyodide.pyimport("explorer.site.host.session");
  return { session: await call(Session, kept, site), call };
}

/** @param {File} file */
const namedBytes = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];

/** @param {Awaited<ReturnType<typeof start>>} python */
async function serve({ session, call }) {
  const { hear, draw, work, serve: answer, suggestions } = session;
  let [answered, drawnAt, isWorking] = [0, 0, false];

  async function sendScreen() {
    const { toKeep, ...screen } = await call(draw);
    [drawnAt, isWorking] = [performance.now(), screen.isWorking];
    if (Object.keys(toKeep).length) await keep(toKeep);
    postMessage({ screen, answered });
  }

  async function takeTurn() {
    const messages = inbox.splice(0);
    for (const { number, event } of messages) {
      if (event) await call(hear, event);
      answered = number ?? answered;
    }
    for (const { number, question } of messages) {
      if (!question) continue;
      const files = await Promise.all(question.files.map(namedBytes));
      const reply = await call(answer, question.name, question.values, files);
      postMessage({ reply, answered: number });
    }
    const query = messages.findLast((each) => each.query)?.query;
    if (query) postMessage({ suggestions: await call(suggestions, query), query });
    const hasEnded = !messages.length && (await call(work));
    const isDue = performance.now() - drawnAt > BETWEEN_SCREENS;
    if (messages.length || hasEnded || isDue) await sendScreen();
  }

  for (;;) {
    if (!inbox.length) await pause(isWorking);
    await takeTurn().catch((error) => {
      isWorking = false; // Until the visitor tries again, or does something else.
      tellOf(error, { hasStarted: true });
    });
  }
}

/** @param {unknown} error @param {{hasStarted: boolean}} when */
function tellOf(error, { hasStarted }) {
  if (error instanceof DownloadFailed) {
    postMessage({ failure: `${error.message} Check the connection.`, hasStarted });
  } else {
    console.error(error);
    const failure = hasStarted ? "Something went wrong on this page." : "Python could not start.";
    postMessage({ failure, hasStarted });
  }
}

start().then(serve, (error) => tellOf(error, { hasStarted: false }));
