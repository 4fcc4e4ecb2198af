// Asks the world for the chosen view again and again, and notices when it stops answering.
import { lastNumber } from "./timeline.js";

const POLL_MILLIS = 250;
const SLOW_POLL_MILLIS = 1000;

/** A process that is suspended as a whole cannot even refuse, so the page keeps its own time. */
const PATIENCE_MILLIS = 2000;

const page = crypto.getRandomValues(new Uint32Array(1))[0];

export class Feed {
  /** "" while live, "start" until the world has been kept for this page, and then "keep". */
  #pause = "";
  #request;
  #timer;
  #watchdog;
  #onAnswer;
  #onTrouble;

  constructor(onAnswer, onTrouble) {
    this.#onAnswer = onAnswer;
    this.#onTrouble = onTrouble;
  }

  get paused() {
    return this.#pause !== "";
  }

  /** Takes effect with the next question. */
  set paused(paused) {
    this.#pause = paused ? "start" : "";
  }

  /** Drops what was being asked, and from now on asks for this. */
  async follow(chosen) {
    clearTimeout(this.#timer);
    this.#request?.abort();
    const request = (this.#request = new AbortController());
    this.#watchdog ??= setTimeout(() => this.#onTrouble("The world is not ticking."), PATIENCE_MILLIS);
    const { answer, trouble } = await this.#ask(chosen, request.signal);
    if (request !== this.#request) return;
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
    if (answer && this.paused) this.#pause = "keep";
    this.#timer = setTimeout(() => this.follow(chosen), trouble || this.paused ? SLOW_POLL_MILLIS : POLL_MILLIS);
    if (answer) this.#onAnswer(answer);
    else this.#onTrouble(trouble);
  }

  async #ask({ token = "", ...choices }, signal) {
    const query = new URLSearchParams({ ...choices, after: lastNumber(), page, pause: this.#pause });
    try {
      const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
      const response = await fetch(`world?${query}`, { headers, signal });
      return response.ok ? { answer: await response.json() } : { trouble: await response.text() };
    } catch {
      return { trouble: "The game does not answer. If it has restarted, open its new address." };
    }
  }
}
