/** Asking Python for one of `visits/services.py`: the server's in the app, the browser's on a site. */

/**
 * @typedef {{result?: any, refusal?: string}} Reply
 * @typedef {(name: string, values: object, files: File[]) => Promise<Reply>} Asker
 */

const UNREACHED = "The server did not answer. Check the connection, and try again.";

/** @type {Asker} */
async function askServer(name, values, files) {
  const body = new FormData();
  body.append("arguments", JSON.stringify(values));
  for (const file of files) body.append("files", file, file.name);
  const request = { method: "POST", headers: { "X-Service": name }, body };
  return fetch(new URL("figures/ask", document.baseURI), request)
    .then((answer) => answer.json())
    .catch(() => ({ refusal: UNREACHED }));
}

let asker = askServer;

/** @param {Asker} other */
export function askInstead(other) {
  asker = other;
}

/** A refusal is thrown as an error, whose message is for the visitor.
 * @param {string} name @param {object} values The service's arguments. @param {File[]} files */
export async function askPython(name, values = {}, files = []) {
  const { result, refusal } = await asker(name, values, files);
  if (refusal) throw new Error(refusal);
  return result;
}
