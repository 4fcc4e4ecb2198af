// A world on a virtual clock, whose server the test plays by hand.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { type Connection, type Limits, type LinkListener, World } from "@statecast/client";
import { GameSchema, Hero } from "./GameSchema.js";
import { encode, type Field, Message } from "./protobuf.js";

// The numbers in the description at the end of GameSchema.ts.
export const [ACTOR, CHEST, HERO, MATCH] = [1, 2, 3, 4];
export const [HEADING, X] = [1, 2];
export const [AMMO, EXPERIENCE, FRIENDS, GOLD, HEALTH, HUNTS, ITEMS] = [1, 3, 4, 5, 6, 7, 8];
export const [LOOT, MODE, NAME, RIVALS, SCORES, TARGET] = [9, 10, 11, 12, 13, 14];
export const NULL_FIELDS = 2047;

export const PRIVATE = 0;
export const GLOBAL = 1;

export function update(channel: number, ...fields: Field[][]): Field {
  return [2, [[1, channel], ...fields.flat()]];
}

export function enter(netId: number, type = HERO): Field[] {
  return [
    [4, netId],
    [5, type],
  ];
}

export const leave = (netId: number): Field[] => [[2, netId]];
export const destroy = (netId: number): Field[] => [[3, netId]];

export function state(layer: number, netId: number, ...fields: Field[]): Field[] {
  const entry: Field[] = [
    [1, netId],
    [2, fields],
  ];
  return [[6, [[layer, entry]]]];
}

export function call(kind: number, fields: Record<number, Field[1]>): Field {
  const numbered = Object.entries(fields).map(([number, value]): Field => [Number(number), value]);
  return [3, [[1, kind], ...numbered]];
}

export function greeting(...fields: Field[]): Uint8Array {
  return Buffer.concat([Buffer.from("STCS\x01"), encode(fields)]);
}

/** Answers a hello as a server with the same schema does. */
export function welcome(hello: Message, ...more: Field[]): Uint8Array {
  return greeting([2, hello.bytes(2) ?? ""], [3, 1], [4, 7], ...more);
}

/** The server's end of one link. */
export class Socket {
  readonly listener: LinkListener;
  readonly greetings: Message[] = [];
  readonly frames: Message[] = [];
  isClosed = false;
  queued = 0;

  constructor(listener: LinkListener) {
    this.listener = listener;
  }

  send(message: Uint8Array): void {
    if (message[0] === "S".charCodeAt(0)) {
      this.greetings.push(new Message(message.subarray(5)));
    } else {
      this.frames.push(new Message(message));
    }
  }

  queuedBytes(): number {
    return this.queued;
  }

  close(): void {
    this.isClosed = true;
  }

  /** Opens the link, and returns the client's hello. */
  open(): Message {
    this.listener.opened();
    return last(this.greetings);
  }

  calls(): Message[] {
    return this.frames.flatMap((frame) => frame.messages(3));
  }
}

export class Fixture {
  readonly world: World;
  readonly sockets: Socket[] = [];
  readonly warnings: string[] = [];
  readonly connection: Connection;
  now = 0;
  readonly #context: TestContext;
  #tick = 0;

  /** The connection has been dialled, and no more. */
  constructor(context: TestContext, limits: Partial<Limits> = {}) {
    context.mock.timers.enable({ apis: ["setInterval"] });
    this.#context = context;
    this.world = new World(GameSchema, {
      limits,
      clock: () => this.now,
      transport: (_, listener) => {
        this.sockets.push(new Socket(listener));
        return this.socket;
      },
    });
    this.world.onWarning((warning) => this.warnings.push(warning));
    this.connection = this.world.connect("ws://server", "secret");
  }

  get socket(): Socket {
    return last(this.sockets);
  }

  /** Lets the client in. */
  open(...more: Field[]): this {
    this.receive(welcome(this.socket.open(), ...more));
    return this;
  }

  receive(message: Uint8Array): void {
    this.socket.listener.received(message);
  }

  /** Sends a frame with the next tick. */
  frame(...fields: Field[]): void {
    this.receive(encode([[1, ++this.#tick], [4, this.now * 1000], ...fields]));
  }

  /** Has a hero enter the global channel. */
  spawn(netId: number, ...fields: Field[]): Hero {
    this.frame(update(GLOBAL, enter(netId), state(HERO, netId, ...fields)));
    return this.hero(netId);
  }

  change(netId: number, ...fields: Field[]): void {
    this.frame(update(GLOBAL, state(HERO, netId, ...fields)));
  }

  hero(netId: number): Hero {
    return this.world.find(netId, Hero) ?? assert.fail(String(this.connection.closeReason()));
  }

  /** Runs the timers of so much time, and what they have put off. */
  async pass(millis = 0): Promise<void> {
    await settle();
    for (let left = millis; left > 0; left -= 10) {
      this.now += 10;
      this.#context.mock.timers.tick(10);
      await Promise.resolve();
    }
    await settle();
  }
}

export function settle(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

export function last<T>(items: readonly T[]): T {
  return items.at(-1) ?? assert.fail("there is none");
}
