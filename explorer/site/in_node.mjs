/** Pyodide under Node, for the builder and the tests. `node.py` sends it a job, as JSON.
 *
 * The job has Python source that defines `run`, and a list of calls to it. Each result is printed
 * as a line of JSON. With `manifest`, Python first gets a built site's files, as in a browser.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startPython } from "./browser/python.js";

const job = JSON.parse(readFileSync(0, "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
const manifest = job.manifest;
const stdLibURL = manifest && join(job.site, manifest.packs["standard library"].url);
const starting = loadPyodide({ indexURL: job.pyodide, stdLibURL, stdout: console.error });

const download = async (pack) => readFileSync(join(job.site, manifest.packs[pack].url));
const { pyodide, call } = manifest
  ? await startPython(starting, manifest, download)
  : { pyodide: await starting, call: (work, ...values) => work(...values) };
if (job.folder) pyodide.mountNodeFS("/folder", job.folder);

try {
  pyodide.runPython(job.source);
  for (const values of job.calls) {
    console.log(JSON.stringify((await call(pyodide.globals.get("run"), ...values)) ?? null));
  }
} catch (error) {
  console.error(error.message); // Node would print a line of Pyodide's, which is a megabyte long.
  process.exitCode = 1;
}
