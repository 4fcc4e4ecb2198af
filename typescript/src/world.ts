import { webSocket } from "#socket";
import type { Connection } from "./connection.js";
import { Engine } from "./engine.js";
import { Environment } from "./environment.js";
import type { ReplicationError } from "./errors.js";
import { type Interpolation, Interpolator } from "./interpolation/interpolator.js";
import { PlaybackClock } from "./interpolation/playback-clock.js";
import { type Limits, withDefaults } from "./limits.js";
import { parseAddress } from "./net/dialler.js";
import type { Transport } from "./net/link.js";
import type { DespawnReason } from "./replicas/replica.js";
import type { WorldSchema } from "./schema/schema.js";
import type { Class } from "./values/codec.js";

export interface WorldOptions {
  readonly limits?: Partial<Limits>;
  /** Gives milliseconds, in place of `performance.now`. */
  readonly clock?: () => number;
  /** Dials in place of a WebSocket. */
  readonly transport?: Transport;
}

/**
 * A client's copy of what its server shows it. It needs no tick: each frame is applied as it
 * arrives, and calls leave once the game's current task is over.
 */
export class World {
  /** @internal */
  readonly engine: Engine;
  readonly #playback = new PlaybackClock();

  constructor(schema: WorldSchema, options: WorldOptions = {}) {
    const { limits, clock = () => performance.now(), transport = webSocket } = options;
    const env = new Environment(withDefaults(limits), clock);
    this.engine = new Engine(env, schema, transport);
    this.engine.hooks.push({
      afterWriting: ({ time }) => this.#playback.frameArrived(time, env.now()),
      disconnected: () => this.#playback.reset(),
    });
  }

  /**
   * Dials a server at a `ws://` or `wss://` address, and returns at once. A failure shows as the
   * connection's close reason. Only `wss://` keeps the token for its authenticator secret.
   */
  connect(address: string | URL, token = ""): Connection {
    return this.engine.connect(parseAddress(address), token);
  }

  /** The open connection, if there is one. */
  connections(): Connection[] {
    const peer = this.engine.peer();
    return peer?.state() === "OPEN" ? [peer] : [];
  }

  /** The id by which the server knows this client; 0 until it has been given one. */
  connectionId(): number {
    return this.engine.peer()?.life.welcome.assignedId ?? 0;
  }

  /** The time on this world's clock, since it was made. */
  timeMillis(): number {
    return this.engine.env.now();
  }

  /** The actor with this NetId, or null if there is none of that class. */
  find<T extends object>(netId: number, type: Class<T>): T | null {
    return this.engine.replicas.find(netId, [type]) as T | null;
  }

  /** Every actor of a class and its subclasses. A copy. */
  all<T extends object>(type: Class<T>): T[] {
    const actors: T[] = [];
    for (const { actor, isNew } of this.engine.replicas.present.values()) {
      if (actor instanceof type && !isNew) {
        actors.push(actor);
      }
    }
    return actors;
  }

  /** The actor's NetId, or 0 if it is not in this world. */
  netId(actor: object): number {
    return this.engine.replicas.of(actor)?.netId ?? 0;
  }

  /** Whether the server has made this client the actor's owner. */
  isOwned(actor: object): boolean {
    return this.engine.replicas.of(actor)?.isOwned ?? false;
  }

  parent(actor: object): object | null {
    return this.engine.replicas.of(actor)?.parent?.actor ?? null;
  }

  /** The actor's children, oldest first. A copy. */
  children(actor: object): object[] {
    return Array.from(this.engine.replicas.of(actor)?.children ?? [], (child) => child.actor);
  }

  /** Sends an event, or keeps a reliable one until the connection is open. */
  sendToServer(event: object): void {
    this.engine.calls.sendEvent(this.engine.peer(), event);
  }

  /** Handles an event, after the state of the tick in which it was sent. */
  on<E extends object>(type: Class<E>, handler: (from: Connection, event: E) => void): void {
    this.engine.calls.onEvent(type, handler);
  }

  /** Hears of each new replica of a class, once its frame has been applied. */
  onSpawn<T extends object>(type: Class<T>, callback: (actor: T) => void): void {
    this.engine.replicas.callbacks.spawn.push({ type, run: callback });
  }

  /** Hears of each change of one property, after the actor has spawned. */
  onChange<T extends object, K extends keyof T & string>(
    type: Class<T>,
    property: K,
    callback: (actor: T, previous: T[K]) => void,
  ): void {
    this.engine.replicas.callbacks.onChange(property, { type, run: callback });
  }

  /** Hears of each replica that a frame has changed, after the `onChange` callbacks. */
  onUpdate<T extends object>(type: Class<T>, callback: (actor: T) => void): void {
    this.engine.replicas.callbacks.onUpdate({ type, run: callback });
  }

  /** Hears of each replica that goes, and why. It still has its NetId during the call. */
  onDespawn<T extends object>(
    type: Class<T>,
    callback: (actor: T, reason: DespawnReason) => void,
  ): void {
    this.engine.replicas.callbacks.despawn.push({ type, run: callback });
  }

  /**
   * Starts to smooth the replicas of a class for drawing. They are shown `delayMillis` behind the
   * arriving frames: twice the time between frames, plus the jitter, is enough.
   */
  interpolate<T extends object>(type: Class<T>, delayMillis: number): Interpolation<T> {
    return new Interpolator(this, this.#playback, type, delayMillis);
  }

  /** Hears of each connection that opens, before any of its state. */
  onConnection(callback: (connection: Connection) => void): void {
    this.engine.onConnection.push(callback);
  }

  /** Hears of each connection that closes or fails to open. Its actors are still there. */
  onDisconnection(callback: (connection: Connection) => void): void {
    this.engine.onDisconnection.push(callback);
  }

  /** Hears of what the game's callbacks throw. Without one, that counts as uncaught. */
  onError(callback: (error: ReplicationError) => void): void {
    this.engine.env.onError.push(callback);
  }

  /** Hears, once each, of what was skipped. Without a callback these go to `console.warn`. */
  onWarning(callback: (warning: string) => void): void {
    this.engine.env.onWarning.push(callback);
  }

  /** Sends the calls that wait, and closes. It runs no callback, and the actors can still be read. */
  close(): void {
    this.engine.env.isClosed = true;
    this.engine.peer()?.close("the world was closed");
  }
}
