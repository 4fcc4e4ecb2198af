import type { Engine, Hook } from "../engine.js";
import type { Peer } from "../net/peer.js";
import { JoinedRoom, type LeaveReason } from "./joined-room.js";
import { type RoomJoined, type RoomLeft, type RoomReply, roomsClass } from "./protocol.js";
import type { Requests } from "./requests.js";

/**
 * Which room a client is in. A frame delivers its events before it removes replicas, so the news
 * waits until the frame is through: by then the old room has gone, and the new one is there.
 */
export class Membership implements Hook {
  readonly onJoin: ((room: JoinedRoom) => void)[] = [];
  readonly onLeave: ((room: JoinedRoom) => void)[] = [];
  current: JoinedRoom | null = null;
  readonly #engine: Engine;
  readonly #requests: Requests;
  readonly #news: (() => void)[] = [];
  /** The seat of which the game has yet to hear, since the room's state has not come. */
  #entering: RoomJoined | null = null;
  /** The last seat that the server has given, until it is told that we know of its loss. */
  #unconfirmed: RoomJoined | null = null;

  constructor(engine: Engine, requests: Requests) {
    this.#engine = engine;
    this.#requests = requests;
    const on = (name: string, handler: (notice: never) => void) =>
      engine.calls.onEvent(roomsClass(engine.schema, `protocol.${name}`), (_, it) => handler(it));
    on("RoomJoined", (joined: RoomJoined) => {
      const state = this.#stateOf(joined);
      this.#unconfirmed = joined;
      this.#news.push(() => this.#enter(joined, state));
    });
    on("RoomLeft", ({ seat, reason, detail }: RoomLeft) => {
      this.#confirmLeft(seat);
      this.#news.push(() => this.#leave(reason ?? "REMOVED", detail ?? ""));
    });
    on("RoomReply", (reply: RoomReply) => this.#news.push(() => this.#answer(reply)));
  }

  /** What the game sends from the callbacks of this frame is meant for its next room. */
  afterWriting(): void {
    const last = this.#unconfirmed;
    if (
      last &&
      last.room === this.current?.id() &&
      !this.#engine.replicas.present.has(last.state)
    ) {
      this.#confirmLeft(last.seat);
    }
  }

  afterFrame(): void {
    this.#news.splice(0).forEach((deliver) => deliver());
    if (this.#entering !== null) {
      this.#enter(this.#entering, this.#stateOf(this.#entering));
    }
  }

  disconnected(peer: Peer): void {
    const detail = `the connection closed: ${peer.closeReason() ?? ""}`;
    this.#unconfirmed = null;
    this.#requests.failAll(peer, detail);
    this.#leave("DISCONNECTED", detail);
  }

  #stateOf({ state }: RoomJoined): object | null {
    return this.#engine.replicas.find(state, [Object]);
  }

  #confirmLeft(seat: number): void {
    this.#unconfirmed = null;
    this.#requests.tell({ action: "CONFIRM_LEFT", number: seat });
  }

  #answer({ request, granted, refusal, detail }: RoomReply): void {
    if (granted) {
      this.#requests.succeed(request, null);
    } else {
      this.#requests.fail(request, refusal ?? "NOT_ALLOWED", detail);
    }
  }

  #enter(notice: RoomJoined, state: object | null): void {
    this.#entering = state === null ? notice : null;
    if (state !== null) {
      const room = (this.current = new JoinedRoom(notice, state));
      this.#engine.env.runAll("an onJoin callback", this.onJoin, room);
      this.#requests.succeed(notice.request, room);
    }
  }

  #leave(reason: LeaveReason, detail: string): void {
    const notice = this.#entering;
    const room = this.current;
    this.#entering = this.current = null;
    if (notice !== null) {
      this.#requests.fail(notice.request, "ENDED", detail);
    } else if (room !== null) {
      room.noteLeft(reason, detail);
      this.#engine.env.runAll("an onLeave callback", this.onLeave, room);
    }
  }
}
