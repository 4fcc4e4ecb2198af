import type { Class } from "../values/codec.js";
import type { World } from "../world.js";
import type { JoinedRoom } from "./joined-room.js";
import { Membership } from "./membership.js";
import { type Action, type RoomRequest, roomsClass } from "./protocol.js";
import { Requests } from "./requests.js";
import { RoomError } from "./room-error.js";

const MAX_OPTIONS = 32;
const MAX_OPTION_CHARS = 2048;
const MAX_TYPED_CHARS = 100;
const CODE_HALF = 5;

/** A public room in a list. It is a replica, so `onSpawn` and the like hear of it too. */
export interface RoomInfo {
  readonly id: bigint;
  readonly kind: string;
  readonly options: ReadonlyMap<string, string>;
  readonly players: number;
  readonly capacity: number;
  readonly locked: boolean;
}

export type RoomOptions = ReadonlyMap<string, string> | Readonly<Record<string, string>>;

/**
 * A client's ways into the rooms of its server. It is in one room at a time. A promise that fails
 * does so with a {@link RoomError}. A request may be made while the connection is still opening.
 */
export class RoomClient {
  readonly #world: World;
  readonly #infoType: Class<RoomInfo>;
  readonly #requests: Requests;
  readonly #membership: Membership;

  private constructor(world: World) {
    const { engine } = world;
    if (engine.hooks.some((hook) => hook instanceof Membership)) {
      throw new Error("this world has a RoomClient already");
    }
    this.#world = world;
    this.#infoType = roomsClass(engine.schema, "RoomInfo");
    this.#requests = new Requests(engine);
    this.#membership = new Membership(engine, this.#requests);
    engine.hooks.push(this.#membership);
  }

  /** The client for a world. It also serves the world's later connections. */
  static of(world: World): RoomClient {
    return new RoomClient(world);
  }

  /** Joins the oldest free room that has all of these options, or else creates one with them. */
  joinOrCreate(kind: string, options: RoomOptions = {}): Promise<JoinedRoom> {
    return this.#seatWith("JOIN_OR_CREATE", kind, options);
  }

  /** Creates a room that others can list and join, and joins it. */
  create(kind: string, options: RoomOptions = {}): Promise<JoinedRoom> {
    return this.#seatWith("CREATE", kind, options);
  }

  /** Creates a room that others can join only by its code, and joins it. */
  createPrivate(kind: string, options: RoomOptions = {}): Promise<JoinedRoom> {
    return this.#seatWith("CREATE_PRIVATE", kind, options);
  }

  /** Joins a public room. */
  join(id: bigint): Promise<JoinedRoom> {
    return this.#seat({ action: "JOIN", room: id });
  }

  /** Joins a private room by its code, as a player has typed it: case and spacing do not count. */
  joinByCode(code: string): Promise<JoinedRoom> {
    return this.#seat({ action: "JOIN_BY_CODE", text: readCode(code) });
  }

  /** Leaves the room, if it is in one. A request to join may follow at once. */
  async leave(): Promise<void> {
    await this.#requests.ask({ action: "LEAVE" });
  }

  /** Has the server keep {@link listed} up to date for a kind, while the connection lasts. */
  async list(kind: string): Promise<RoomInfo[]> {
    await this.#requests.ask({ action: "LIST", text: kind });
    return this.listed(kind);
  }

  /** The public rooms of a kind that is being listed, oldest first. A copy. */
  listed(kind: string): RoomInfo[] {
    const rooms = this.#world.all(this.#infoType).filter((room) => room.kind === kind);
    return rooms.sort((one, other) => Number(one.id - other.id));
  }

  /** Ends a listing. Its rooms go with a later frame. */
  stopListing(kind: string): void {
    this.#requests.tell({ action: "STOP_LISTING", text: kind });
  }

  /** The room that this client is in, or null. */
  current(): JoinedRoom | null {
    return this.#membership.current;
  }

  /** Hears of each room that this client gets into, also at the server's choice. */
  onJoin(callback: (room: JoinedRoom) => void): void {
    this.#membership.onJoin.push(callback);
  }

  /** Hears of each room that this client is no longer in. Its `leaveReason` says why. */
  onLeave(callback: (room: JoinedRoom) => void): void {
    this.#membership.onLeave.push(callback);
  }

  async #seatWith(action: Action, kind: string, options: RoomOptions): Promise<JoinedRoom> {
    return this.#seat({ action, text: kind, options: checked(options) });
  }

  #seat(request: RoomRequest): Promise<JoinedRoom> {
    return this.#requests.ask(request) as Promise<JoinedRoom>;
  }
}

function checked(options: RoomOptions): Map<string, string> {
  const entries: unknown[][] = options instanceof Map ? [...options] : Object.entries(options);
  const texts = entries.flat();
  if (entries.length > MAX_OPTIONS || texts.some((text) => typeof text !== "string")) {
    throw new RoomError("BAD_OPTIONS", `the options must be at most ${MAX_OPTIONS} strings`);
  } else if (texts.join("").length > MAX_OPTION_CHARS) {
    throw new RoomError("BAD_OPTIONS", `the options may have ${MAX_OPTION_CHARS} characters`);
  }
  return new Map(entries as [string, string][]);
}

/** The code that a player meant, whatever the case, the spacing and the look-alike letters. */
function readCode(typed: string): string {
  const digits = (typed.length > MAX_TYPED_CHARS ? "" : typed)
    .normalize("NFKD")
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  return `${digits.slice(0, CODE_HALF)}-${digits.slice(CODE_HALF)}`;
}
