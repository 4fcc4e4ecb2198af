import { Calls } from "./calls/calls.js";
import type { Connection } from "./connection.js";
import type { Environment } from "./environment.js";
import { CallKind, type Frame } from "./net/frame.js";
import type { Transport } from "./net/link.js";
import { type Host, Peer } from "./net/peer.js";
import { LOAN_CHANNEL } from "./replicas/replica.js";
import { Replicas } from "./replicas/replicas.js";
import { applyUpdates } from "./replicas/updates.js";
import type { WorldSchema } from "./schema/schema.js";
import { type Input, utf8 } from "./wire.js";

const MAX_TOKEN_BYTES = 8 << 10;

/** How a feature takes part in a world's work. */
export interface Hook {
  /** The replicas have a frame's values, and the game has yet to hear of them. */
  afterWriting?(frame: Frame): void;
  afterFrame?(): void;
  /** A connection has closed, and its replicas have gone unless the world has closed too. */
  disconnected?(peer: Peer): void;
}

/** The inside of a world: its one connection, and the order in which a frame is applied. */
export class Engine implements Host {
  readonly env: Environment;
  readonly schema: WorldSchema;
  readonly transport: Transport;
  readonly replicas: Replicas;
  readonly calls: Calls;
  readonly hooks: Hook[] = [];
  readonly onConnection: ((connection: Connection) => void)[] = [];
  readonly onDisconnection: ((connection: Connection) => void)[] = [];
  /** The connection that the replicas came from. Their NetIds mean nothing to a later one. */
  upstream: Peer | undefined;
  #peer: Peer | undefined;

  constructor(env: Environment, schema: WorldSchema, transport: Transport) {
    this.env = env;
    this.schema = schema;
    this.transport = transport;
    this.replicas = new Replicas(env);
    this.calls = new Calls(env, schema, this.replicas);
  }

  /** The connection that is open or opening. */
  peer(): Peer | undefined {
    return this.#peer?.state() === "CLOSED" ? undefined : this.#peer;
  }

  connect(address: URL, token: string): Peer {
    const peer = this.peer();
    if (this.env.isClosed) {
      throw new Error("the world is closed");
    } else if (utf8(token).length > MAX_TOKEN_BYTES) {
      throw new RangeError(`a token has at most ${MAX_TOKEN_BYTES} bytes in UTF-8`);
    } else if (peer === undefined) {
      return (this.#peer = new Peer(this, { address, token }));
    } else if (peer.life.dialler.address.href === address.href && peer.life.rejoinWith(token)) {
      return peer;
    }
    throw new Error("this world has a connection already; close that first, or make another world");
  }

  opened(peer: Peer): void {
    this.upstream = peer;
    this.env.runAll("an onConnection callback", this.onConnection, peer);
  }

  apply(peer: Peer, frame: Frame, input: Input): void {
    // The lender runs a numbered call itself, once the return has told it that this client has not.
    const calls = frame.calls.filter((call) => call.sequence === 0);
    const deliveries = calls.map((call) => this.calls.read(peer, call));
    applyUpdates(input, frame.updates, peer.life.layouts, this.replicas);
    this.#returnLoans(peer, frame);
    this.hooks.forEach((hook) => hook.afterWriting?.(frame));
    this.replicas.announce();
    for (const deliver of deliveries) {
      if (peer.closeReason() === null) {
        deliver();
      }
    }
    this.replicas.removeLeaving();
    this.hooks.forEach((hook) => hook.afterFrame?.());
  }

  closed(peer: Peer): void {
    this.#peer = peer.successor() ?? this.#peer;
    // Later, since a callback in the middle of a frame may have closed it.
    queueMicrotask(() => {
      this.env.runAll("an onDisconnection callback", this.onDisconnection, peer);
      if (!this.env.isClosed) {
        this.replicas.disconnect();
      }
      this.hooks.forEach((hook) => hook.disconnected?.(peer));
    });
  }

  /** This client writes no actors, so it gives back at once any that it is handed. */
  #returnLoans(peer: Peer, { updates }: Frame): void {
    for (const { channel, entered } of updates) {
      for (const netId of channel === LOAN_CHANNEL ? entered : []) {
        peer.post("a return", { kind: CallKind.RETURN, netId, sequence: 1 });
      }
    }
  }
}
