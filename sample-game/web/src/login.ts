import type { Connection, World } from "@statecast/client";
import { element, write } from "./dom.js";

/** Logs in and out, and tells the player how the connection is doing. */
export class Login {
  readonly #form = element("login", HTMLFormElement);
  readonly #name = element("name", HTMLInputElement);
  #connection: Connection | null = null;

  constructor(world: World, address: string) {
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      write("reason", "");
      this.#connection ??= world.connect(address, this.#name.value.trim());
    };
    world.onDisconnection((closed) => {
      // With a successor, the world is already trying to join anew.
      this.#connection = closed.successor();
      if (this.#connection === null) {
        write("reason", `Not connected: ${closed.closeReason() ?? ""}.`);
        this.#showGame(false);
      }
    });
    const leave = () => this.#connection?.close("you have logged out");
    element("leave", HTMLButtonElement).onclick = leave;
    // Or the server would take a closed tab for a lost link, and keep the hero waiting.
    addEventListener("pagehide", leave);
  }

  show(hasHero: boolean): void {
    if (hasHero) {
      this.#showGame(true);
    }
    write("play", this.#connection === null ? "Play" : "Joining…");
    if (this.#connection?.isSuspended()) {
      write("trouble", "The link is lost. Trying to resume…");
    } else {
      write("trouble", hasHero ? "" : "Waiting for the server to come back…");
    }
  }

  #showGame(isPlaying: boolean): void {
    if (this.#form.hidden !== isPlaying) {
      this.#form.hidden = isPlaying;
      element("game", HTMLElement).hidden = !isPlaying;
      element(isPlaying ? "land" : "name", HTMLElement).focus();
    }
  }
}
