/** The site's one script. A page shows its ready-made opening at once, and Python takes over. */

import { fromBase64 } from "../../figures/static/envelope.js";
import { meaningTip } from "../../figures/static/meanings.js";
import { askInstead } from "../../figures/static/python.js";
import { keepGuess, removeAll } from "../../figures/static/report/store.js";
import { download } from "../../figures/static/saving/dialog.js";
import { offerSearch } from "../../figures/static/search_box.js";
import { arrival, follow, placeOf, setOutFor, writeSteps } from "./address.js";
import { Connection } from "./connection.js";
import { Corner } from "./corner.js";
import { listen } from "./events.js";
import { showHtml, showPicture } from "./screen.js";
import { openStorage } from "./storage.js";

/** @typedef {import("./screen.js").Screen} Screen */

const LEAVE_THE_PICTURE = ["choose", "fold", "download", "save_sheet", "sit"]; // Of the events.

const page = document.documentElement;
const otherTabs = new BroadcastChannel(`attention-explorer ${document.baseURI}`);
const python = new Connection(showScreen);
const corner = new Corner(forgetEverything, send);
askInstead((name, values, files) => python.ask(name, values, files));

/** @param {import("./connection.js").PageEvent} event */
function send(event) {
  if (event.do === "forget") return forgetEverything();
  if (!LEAVE_THE_PICTURE.includes(event.do)) page.dataset.outdated = "";
  python.send(event);
}

/** @param {Screen} screen */
function draw(screen) {
  document.title = screen.title;
  page.toggleAttribute("data-stage", screen.isPresenting);
  corner.show(screen);
  const desk = document.getElementById("marking");
  if (desk) import("../../figures/static/marking/desk.js").then(({ fill }) => fill(desk));
  return showPicture(screen, (values) => send({ do: "choose", values }));
}

/** @param {Screen} screen */
async function showScreen(screen) {
  if (screen.guess) keepGuess(screen.guess);
  if (screen.fileToSave) download(new Blob([screen.fileToSave[1]]), screen.fileToSave[0]);
  if (!screen.isLatest) return;
  const answered = python.sent;
  follow(screen.mirror);
  showHtml(screen.html);
  page.removeAttribute("data-linked");
  page.removeAttribute("data-outdated");
  await showSheet(screen.sheet);
  await draw(screen);
  if (python.sent === answered) page.dataset.state = screen.isWorking ? "working" : "ready";
}

/** @param {Screen["sheet"]} sheet */
async function showSheet(sheet) {
  const root = document.getElementById("homework-sheet");
  if (!(sheet && root)) return;
  const { drawSheet } = await import("../../figures/static/homework/sheet.js");
  await drawSheet(root, sheet, (told) => send({ do: "sit", told }));
}

/** Open the history's present entry. Until Python has started, a page shows its opening.
 * @param {"arrive" | "follow_link"} how */
async function arrive(how) {
  const event = { ...arrival(), do: how };
  send(event);
  if (python.hasStarted) return;
  const isBare = Object.keys(event.values).length === 0;
  page.toggleAttribute("data-linked", !isBare); // The opening is not what the link asks for.
  const asked = python.sent;
  const response = await fetch(new URL(`openings/${event.path || "home"}.json`, import.meta.url));
  const { picture, ...opening } = await response.json();
  if (python.hasStarted || placeOf(location.href)?.path !== event.path) return;
  if (page.dataset.opening !== event.path) showHtml(opening.html);
  if (python.sent === asked) page.removeAttribute("data-outdated");
  page.dataset.opening = event.path;
  const envelope = picture && fromBase64(picture.envelope);
  await draw({ ...opening, picture: isBare && picture ? { ...picture, envelope } : undefined });
}

/** @param {MouseEvent} click */
function followLink(click) {
  const link = /** @type {Element} */ (click.target).closest("a[href]:not([download], [target])");
  const place = link instanceof HTMLAnchorElement && placeOf(link.href);
  if (!place || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  click.preventDefault();
  go(link.href);
}

/** @param {string} href An address within the site. */
function go(href) {
  writeSteps();
  if (python.hasStarted) {
    setOutFor(placeOf(href)?.path);
    send({ do: "follow_link", ...placeOf(href) });
  } else {
    history.pushState(null, "", href);
    arrive("follow_link");
  }
}

/** A fresh start leaves nothing in memory. Other tabs do the same. */
async function forgetEverything() {
  python.worker?.terminate();
  await Promise.allSettled([openStorage(document.baseURI).clear(), removeAll()]);
  otherTabs.postMessage("forgotten");
  startAfresh();
}

const startAfresh = () => location.replace(location.pathname);

otherTabs.addEventListener("message", startAfresh);
addEventListener("popstate", () => arrive("arrive"));
addEventListener("click", followLink);
offerSearch(
  (query) => python.suggestions(query),
  (query) => go(new URL(`index/?${new URLSearchParams({ q: query })}`, document.baseURI).href),
);
document.body.append(meaningTip(new AbortController().signal));

// The opening is painted first, so that Python's downloads do not stand in its way.
const opened = arrive("arrive");
listen(send);
opened.finally(() => python.start());
