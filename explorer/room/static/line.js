/** A page's websocket to its room (`room/sockets.py`), which comes back by itself when it drops. */

/**
 * @typedef {object} Poll As `room/screens.py` writes it, like the two below.
 * @property {number} ballot Names this round of this question.
 * @property {number} round
 * @property {"open" | "closed" | "tally" | "answer" | "aside"} phase
 * @property {string} words Markup, as is the tally.
 * @property {string} tally
 * @property {"choice" | "number" | "word" | "text"} kind
 * @property {string[]} choices
 * @property {number} longest
 *
 * @typedef {Poll & {id: number, isQuick: boolean, answered: number,
 *   moves: {label: string, key: number}[]}} LedPoll
 *
 * @typedef {object} State What the lecturer is told.
 * @property {number} joined
 * @property {string} leader This page's session if the class follows it, and otherwise empty.
 * @property {number} runsWanted
 * @property {boolean} awaitsAgreement
 * @property {boolean} hasAgreed
 * @property {Record<string, string>} boxes Labels, by parameter.
 * @property {LedPoll | null} poll
 * @property {{key: string, answer: string, count: number, isShown: boolean}[]} typed
 *
 * @typedef {object} Listener
 * @property {(message: any) => void} hear Given an object, or bytes.
 * @property {(trouble: string) => void} tell Given no words when the line is up again.
 */

export const ENDED = "This room has ended.";
const AWAY = "The line has dropped. Trying again…";
const QUIET_MILLISECONDS = 20_000; // After so long we ask whether the line is alive,
const PATIENCE_MILLISECONDS = 10_000; // and wait so long for an answer.
const LONGEST_WAIT = 5000;

export class Line {
  /** @param {string} code @param {string} path @param {Listener} listener */
  constructor(code, path, listener) {
    this.room = new URL(`room/${code}`, document.baseURI);
    this.url = `${this.room.href.replace(/^http/, "ws")}/${path}`;
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.timer = 0;
    this.failures = 0;
    this.life = new AbortController();
    // A phone that has slept may hold a socket that only looks open.
    const wake = () => document.hidden || this.connect();
    const { signal } = this.life;
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    this.connect();
  }

  connect() {
    this.hangUp();
    const socket = new WebSocket(this.url);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.tell("");
    socket.onmessage = ({ data }) => this.hear(data);
    socket.onclose = () => this.retry();
    this.after(QUIET_MILLISECONDS, () => this.retry());
  }

  /** @param {string | ArrayBuffer} data */
  hear(data) {
    this.failures = 0;
    this.after(QUIET_MILLISECONDS, () => this.send({}));
    const message = typeof data === "string" ? JSON.parse(data) : new Uint8Array(data);
    if (message.hasEnded) {
      this.close();
      this.listener.tell(ENDED);
    } else if (message.dismissal) {
      this.hangUp();
      this.listener.tell(message.dismissal);
    } else this.listener.hear(message);
  }

  /** @param {object} message @returns {boolean} Whether it went. */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    this.after(PATIENCE_MILLISECONDS, () => this.retry());
    return true;
  }

  /** A refused socket does not say why. The room's page does. */
  async retry() {
    this.hangUp();
    this.listener.tell(AWAY);
    // At a random moment, or a whole hall would come back at once.
    const wait = Math.min(500 * 2 ** this.failures, LONGEST_WAIT) * (0.5 + Math.random() / 2);
    this.after(wait, () => this.connect());
    if (!this.failures++) return;
    const page = await fetch(this.room, { method: "HEAD" }).catch(() => null);
    if (page?.status !== 404) return;
    this.hangUp();
    this.listener.tell(ENDED);
  }

  /** @param {number} milliseconds @param {() => void} action In place of any that was due. */
  after(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, milliseconds);
  }

  hangUp() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null });
    this.socket.close();
    this.socket = null;
  }

  /** For good. */
  close() {
    this.life.abort();
    this.hangUp();
  }
}
