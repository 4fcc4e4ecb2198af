import type { Engine } from "../engine.js";
import type { Peer } from "../net/peer.js";
import type { JoinedRoom } from "./joined-room.js";
import { type RoomRequest, roomsClass } from "./protocol.js";
import { type Refusal, RoomError } from "./room-error.js";

interface Waiting {
  readonly server: Peer;
  readonly timer: ReturnType<typeof setTimeout>;
  readonly resolve: (room: JoinedRoom | null) => void;
  readonly reject: (error: RoomError) => void;
}

/** A client's requests that wait for their answers. */
export class Requests {
  readonly #engine: Engine;
  readonly #type: new (values: RoomRequest) => object;
  readonly #waiting = new Map<number, Waiting>();
  #last = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#type = roomsClass(engine.schema, "protocol.RoomRequest") as never;
  }

  /** Sends a request that gets no answer. */
  tell(request: RoomRequest): void {
    const event = new this.#type({ text: "", options: new Map(), ...request });
    this.#engine.calls.sendEvent(this.#engine.peer(), event);
  }

  /** Resolves with the room, if one was asked for. */
  ask(request: RoomRequest): Promise<JoinedRoom | null> {
    return new Promise((resolve, reject) => {
      const server = this.#engine.peer();
      if (server === undefined) {
        throw new RoomError("DISCONNECTED");
      }
      const number = ++this.#last;
      this.tell({ ...request, number });
      const { callTimeoutMillis } = this.#engine.env.limits;
      const timer = setTimeout(() => this.fail(number, "TIMEOUT"), callTimeoutMillis);
      this.#waiting.set(number, { server, timer, resolve, reject });
    });
  }

  succeed(number: number, room: JoinedRoom | null): void {
    this.#take(number)?.resolve(room);
  }

  fail(number: number, reason: Refusal, detail?: string | null): void {
    this.#take(number)?.reject(new RoomError(reason, detail));
  }

  failAll(closed: Peer, detail: string): void {
    for (const [number, { server }] of this.#waiting) {
      if (server === closed) {
        this.fail(number, "DISCONNECTED", detail);
      }
    }
  }

  #take(number: number): Waiting | undefined {
    const request = this.#waiting.get(number);
    this.#waiting.delete(number);
    clearTimeout(request?.timer);
    return request;
  }
}
