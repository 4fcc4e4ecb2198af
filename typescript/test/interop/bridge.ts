import { mock } from "node:test";
import { setImmediate } from "node:timers/promises";
import type { LinkListener, Transport } from "@statecast/client";

/** A transport whose messages the test carries, and a clock that moves only when the test says. */
export class Bridge {
  readonly #listeners: LinkListener[] = [];
  readonly #outgoing: string[] = [];
  #now = 0;

  constructor() {
    mock.timers.enable({ apis: ["setInterval", "setTimeout"] });
  }

  readonly clock = () => this.#now;

  readonly transport: Transport = (_, listener) => {
    const link = this.#listeners.push(listener) - 1;
    const tell = (what: string, data = "") => void this.#outgoing.push(`${what} ${link} ${data}`);
    tell("dial");
    return {
      send: (message) => tell("send", Buffer.from(message).toString("base64")),
      queuedBytes: () => 0,
      close: () => tell("close"),
    };
  };

  /** Takes what has happened to the links, and returns what the world has done with them. */
  async step(now: number, incoming: readonly string[]): Promise<string> {
    const passed = now - this.#now;
    this.#now = now;
    for (const event of incoming) {
      const [what, link, data = ""] = event.split(" ");
      const listener = this.#listeners[Number(link)];
      if (what === "opened") {
        listener?.opened();
      } else if (what === "received") {
        listener?.received(Buffer.from(data, "base64"));
      } else {
        listener?.lost("the link was cut");
      }
      // As from a socket, each comes in a task of its own.
      await setImmediate();
    }
    mock.timers.tick(passed);
    await setImmediate();
    return this.#outgoing.splice(0).join("\n");
  }
}
