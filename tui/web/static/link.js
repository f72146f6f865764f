// The socket to the host, which comes back by itself.

const UNINVITED = 4403;
const OUTDATED = 4409;
const QUIET_MS = 10000;
const ANSWER_MS = 4000;
const LONGEST_PAUSE_MS = 3000;

/**
 * Keeps a socket open to the host.
 *
 * `page.greeting()` gives the message that opens a socket, or asks a quiet one for a sign of life.
 * `page.received(update)`, `page.dropped(reason)` and `page.ended(reason)` are told what happens.
 */
export class Link {
  constructor(url, page) {
    Object.assign(this, { url, page, socket: null, timer: 0, pause: 0, isOver: false });
    // A phone that wakes still takes its socket to be open, whether or not it is.
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", () => this.check());
    addEventListener("offline", () => this.check());
    this.connect();
  }

  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    if (!this.isWaiting) this.after(ANSWER_MS, () => this.drop(""));
    this.isWaiting = true;
  }

  check() {
    if (this.isOver) return;
    if (this.socket) this.send(this.page.greeting());
    else this.connect();
  }

  connect() {
    this.socket = new WebSocket(this.url);
    this.isWaiting = false;
    this.socket.onopen = () => this.check();
    this.socket.onclose = (event) => this.drop(event.reason, event.code);
    this.socket.onmessage = (event) => {
      Object.assign(this, { pause: 0, isWaiting: false });
      this.after(QUIET_MS, () => this.check());
      this.page.received(JSON.parse(event.data));
    };
    this.after(2 * ANSWER_MS, () => this.drop(""));
  }

  drop(reason, code) {
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    clearTimeout(this.timer);
    this.isOver = code === UNINVITED || code === OUTDATED;
    if (code === OUTDATED) return location.reload();
    if (code === UNINVITED) return this.page.ended(reason);
    this.page.dropped(code >= 4000 ? reason : "");
    this.pause = Math.min(LONGEST_PAUSE_MS, 2 * this.pause + 200);
    this.after(this.pause, () => this.connect());
  }

  after(ms, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
