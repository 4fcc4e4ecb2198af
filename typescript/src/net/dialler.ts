import type { Environment } from "../environment.js";
import { messageOf } from "../errors.js";
import { type Link, type LinkListener, tooLarge, type Transport } from "./link.js";

const FIRST_PAUSE_MILLIS = 100;
const LONGEST_PAUSE_MILLIS = 2000;

/** Holds a connection's current link, and dials again with pauses that grow. */
export class Dialler {
  readonly address: URL;
  readonly #env: Environment;
  readonly #transport: Transport;
  readonly #listener: LinkListener;
  #link: Link | undefined;
  #isOpen = false;
  /** Counts the links, so that one which has been given up is not heard any more. */
  #serial = 0;
  #dialled = 0;
  #pause = 0;
  #pausedUntil = 0;

  constructor(env: Environment, transport: Transport, address: URL, listener: LinkListener) {
    this.#env = env;
    this.#transport = transport;
    this.address = address;
    this.#listener = listener;
  }

  dial(): void {
    const serial = ++this.#serial;
    const listener = this.#listener;
    const { maxMessageBytes } = listener;
    const ifCurrent =
      <A extends unknown[]>(action: (...values: A) => void) =>
      (...values: A) => {
        if (serial === this.#serial) {
          action(...values);
        }
      };
    const lost = ifCurrent((reason: string) => listener.lost(reason));
    this.#dialled = this.#env.now();
    try {
      this.#link = this.#transport(this.address, {
        maxMessageBytes,
        opened: ifCurrent(() => {
          this.#isOpen = true;
          listener.opened();
        }),
        received: ifCurrent((message) => {
          if (message.length > maxMessageBytes) {
            listener.refused(tooLarge(maxMessageBytes));
          } else {
            listener.received(message);
          }
        }),
        refused: ifCurrent((reason) => listener.refused(reason)),
        lost,
      });
    } catch (thrown) {
      // As when a page that came over https dials ws://.
      lost(`cannot dial ${this.address.host}: ${messageOf(thrown)}`);
    }
  }

  /** Drops the message unless there is an open link. */
  send(message: Uint8Array): void {
    if (this.#isOpen) {
      this.#link?.send(message);
    }
  }

  queuedBytes(): number {
    return this.#link?.queuedBytes() ?? 0;
  }

  hangUp(): void {
    this.#serial++;
    this.#isOpen = false;
    this.#link?.close();
    this.#link = undefined;
  }

  /** Has the next try start at once. */
  reset(): void {
    this.hangUp();
    this.#pause = this.#pausedUntil = 0;
  }

  /**
   * Ends a try. No pause is over a tenth of the span for which the tries go on, so that an outage
   * which ends near its end is still outlasted.
   */
  fail(spanMillis: number): void {
    this.hangUp();
    const longest = Math.min(LONGEST_PAUSE_MILLIS, spanMillis / 10);
    this.#pause = Math.max(FIRST_PAUSE_MILLIS, Math.min(2 * this.#pause, longest));
    // By chance, so that the clients of a server that has restarted do not all come at once.
    this.#pausedUntil = this.#env.now() + this.#pause * (0.5 + Math.random() / 2);
  }

  /** Ends a try that has had no answer for so long, or starts the next. */
  retry(patienceMillis: number, spanMillis: number): void {
    const now = this.#env.now();
    if (this.#link !== undefined && now - this.#dialled >= patienceMillis) {
      this.fail(spanMillis);
    } else if (this.#link === undefined && now >= this.#pausedUntil) {
      this.dial();
    }
  }
}

/** Reads an address as a player may have typed or pasted it. */
export function parseAddress(text: string | URL): URL {
  const trimmed = String(text).trim();
  if (!/^wss?:\/\//i.test(trimmed)) {
    throw new TypeError(
      "the address must be a WebSocket's, such as ws://localhost:7778 or wss://game.example.com",
    );
  }
  const address = new URL(trimmed);
  address.hash = "";
  return address;
}
