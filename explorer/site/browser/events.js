/** From clicks and keys to the events that Python wrote into the page. See `host/elements.py`. */

import { unsent } from "./screen.js";

/** @typedef {import("./connection.js").PageEvent} PageEvent */

const OPEN_SHEETS = "details:is(.popover, .menu)[open]";

/** @param {EventTarget | null} target @returns {PageEvent | null} */
const eventOf = (target) =>
  target instanceof HTMLElement && target.dataset.event ? JSON.parse(target.dataset.event) : null;

/** @param {HTMLInputElement} field */
async function readField(field) {
  if (field.type === "checkbox") return { value: field.checked ? "1" : "0" };
  if (field.type !== "file") return { value: field.value };
  const chosen = [...(field.files ?? [])];
  field.value = ""; // So that the same file can be chosen again.
  const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
  return chosen.length
    ? { files: chosen.map(({ name }, at) => [name, new Uint8Array(contents[at])]) }
    : null;
}

/** Close the popovers and menus, but for a popover that holds `inside`. @param {Element} [inside] */
function closeSheets(inside) {
  for (const sheet of document.querySelectorAll(OPEN_SHEETS)) {
    const staysOpen = sheet.matches(".popover") || inside?.matches("summary");
    if (inside && staysOpen && sheet.contains(inside)) continue;
    if (sheet.contains(document.activeElement)) sheet.querySelector("summary")?.focus();
    sheet.removeAttribute("open");
  }
}

/** @param {HTMLElement | null} sheet */
function keepOnScreen(sheet) {
  if (!sheet) return;
  sheet.style.removeProperty("--shift");
  const beyond = sheet.getBoundingClientRect().right + 8 - document.documentElement.clientWidth;
  const zoom = sheet.getBoundingClientRect().width / sheet.offsetWidth;
  sheet.style.setProperty("--shift", `${-Math.max(beyond, 0) / zoom}px`);
}

/** @param {(event: PageEvent) => void} send */
export function listen(send) {
  /** @param {HTMLInputElement} field */
  async function sendField(field) {
    const event = eventOf(field);
    if (!event || !field.reportValidity()) return;
    unsent.delete(field);
    const value = await readField(field);
    if (value) send({ ...event, ...value });
  }

  addEventListener("input", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (!field.closest("#page") || field.closest("[data-own]")) return;
    unsent.add(field);
    if (field.type === "range") field.nextElementSibling?.replaceChildren(field.value);
    if ("live" in field.dataset) sendField(field);
  });
  addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (!("live" in field.dataset)) sendField(field);
  });
  // What is still unsent when a field is left was refused, or undone. Python's value replaces it.
  addEventListener("focusout", ({ target }) => {
    const field = /** @type {Element} */ (target);
    if (eventOf(field) && field !== document.activeElement) unsent.delete(field);
  });
  addEventListener("submit", (submission) => {
    const form = /** @type {HTMLFormElement} */ (submission.target);
    const event = eventOf(form);
    if (!event) return;
    submission.preventDefault();
    send({ ...event, ...Object.fromEntries(new FormData(form)) });
  });
  addEventListener("click", ({ target }) => {
    const clicked = /** @type {Element} */ (target);
    const button = clicked.closest("button");
    closeSheets(clicked);
    const opens = document.getElementById(button?.dataset.opens ?? "");
    if (opens instanceof HTMLDialogElement) opens.showModal();
    const event = eventOf(button);
    if (event) send(event);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeSheets());
  addEventListener("keyup", ({ key }) => {
    if (key === "Tab" && !document.activeElement?.closest(OPEN_SHEETS)) closeSheets();
  });
  // This one does not bubble.
  document.addEventListener(
    "toggle",
    ({ target }) => {
      keepOnScreen(/** @type {Element} */ (target).querySelector(":scope[open] > .sheet"));
      const event = eventOf(target);
      if (event) send({ ...event, value: /** @type {HTMLDetailsElement} */ (target).open });
    },
    { capture: true },
  );

  // What was typed before this script had come.
  for (const field of document.querySelectorAll("#page :is(input[type=text], textarea)")) {
    const { value, defaultValue } = /** @type {HTMLInputElement} */ (field);
    if (value !== defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
