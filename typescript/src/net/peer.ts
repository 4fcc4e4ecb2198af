import { Requests } from "../calls/requests.js";
import type { Connection } from "../connection.js";
import { ReplicationError } from "../errors.js";
import type { Input } from "../wire.js";
import { type Call, CallKind, encodeCall, type Frame, type OutgoingCall } from "./frame.js";
import { Lifecycle, type Login, type Settings } from "./lifecycle.js";

/** How often deadlines are looked at. Frames and calls never wait for this. */
const TIMER_MILLIS = 50;
const MAX_CHANNEL_CHARS = 256;

/** What a connection needs of its world. */
export interface Host extends Settings {
  opened(peer: Peer): void;
  /** Throws if the frame is bad. */
  apply(peer: Peer, frame: Frame, input: Input): void;
  closed(peer: Peer): void;
}

/** A connection as the game and its calls use it. */
export class Peer implements Connection {
  readonly life: Lifecycle;
  readonly requests: Requests;
  readonly #host: Host;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #whenOpen: { resolve(): void; reject(error: Error): void }[] = [];
  #closeReason: string | null = null;
  #successor: Peer | null = null;
  #isFlushDue = false;

  /** One that joins anew dials from its timer, so that the game may close it first. */
  constructor(host: Host, login: Login) {
    this.#host = host;
    this.requests = new Requests(host.env);
    this.life = new Lifecycle(host, login, {
      opened: () => {
        this.#settleWhenOpen();
        host.opened(this);
      },
      apply: (frame, input) => host.apply(this, frame, input),
      ended: (reason, next) => this.#end(reason, next),
    });
    this.#timer = setInterval(() => {
      this.requests.expire();
      this.life.maintain();
    }, TIMER_MILLIS);
    if (login.former === undefined) {
      this.life.dialler.dial();
    }
  }

  state(): "CONNECTING" | "OPEN" | "CLOSED" {
    const { step } = this.life;
    if (step === "AWAITS_WELCOME" || step === "DESCRIBED") {
      return "CONNECTING";
    }
    return step === "SUSPENDED" ? "OPEN" : step;
  }

  whenOpen(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#whenOpen.push({ resolve, reject });
      this.#settleWhenOpen();
    });
  }

  id(): number {
    return this.life.welcome.connectionId ?? 0;
  }

  remoteAddress(): string {
    return this.life.dialler.address.host;
  }

  isSuspended(): boolean {
    return this.life.step === "SUSPENDED";
  }

  successor(): Peer | null {
    return this.#successor;
  }

  rttMillis(): number {
    return this.life.session.heartbeat.rttMillis;
  }

  networkRttMillis(): number {
    return this.life.session.heartbeat.networkRttMillis;
  }

  remoteTimeMillis(): number {
    return this.#host.env.now() + this.life.session.heartbeat.offsetMillis;
  }

  bytesSent(): number {
    return this.life.session.bytesSent;
  }

  bytesReceived(): number {
    return this.life.session.bytesReceived;
  }

  queuedBytes(): number {
    return this.life.session.calls.bytes + this.life.dialler.queuedBytes();
  }

  requestSubscription(channel: string, intervalMillis = 0): Promise<boolean> {
    if (!Number.isInteger(intervalMillis) || intervalMillis < 0 || intervalMillis >= 2 ** 31) {
      throw new RangeError(`the interval must be whole milliseconds, not ${intervalMillis}`);
    }
    const call = { kind: CallKind.SUBSCRIBE, text: checkChannel(channel), number: intervalMillis };
    return this.ask("a subscription", call, (answer) => () => answer.number === 1);
  }

  cancelSubscription(channel: string): void {
    this.post("a cancellation", { kind: CallKind.UNSUBSCRIBE, text: checkChannel(channel) });
  }

  close(reason: string): void {
    if (this.life.step === "OPEN") {
      this.life.session.sendCalls(true);
    }
    this.life.abort(reason);
  }

  closeReason(): string | null {
    return this.#closeReason;
  }

  /** Sends a call once the game's current task is over, in one frame with any others. */
  post(name: string, call: OutgoingCall, isReliable = true): void {
    const { session, step } = this.life;
    const encoded = { bytes: encodeCall(call), heapBytes: call.heapBytes ?? 0 };
    session.calls.checkFits(name, encoded);
    const isLate = () => step !== "OPEN" || session.isFull() || session.calls.isCrowded();
    if (step === "CLOSED" || (!isReliable && isLate())) {
      return;
    }
    session.calls.add(encoded);
    const limit = session.calls.limitPassed();
    if (limit !== undefined) {
      this.life.abort(`the calls that wait would take too long at the server's ${limit}`);
    } else if (!this.#isFlushDue) {
      this.#isFlushDue = true;
      queueMicrotask(() => {
        this.#isFlushDue = false;
        this.life.flush();
      });
    }
  }

  /** Sends a call that wants an answer. */
  ask<T>(name: string, call: OutgoingCall, decode: (answer: Call) => () => T): Promise<T> {
    return this.requests.add(name, decode, (request) => this.post(name, { ...call, request }));
  }

  #end(reason: string, next: Login | undefined): void {
    this.#closeReason = reason;
    this.#successor = next === undefined ? null : new Peer(this.#host, next);
    clearInterval(this.#timer);
    this.#host.closed(this);
    this.#settleWhenOpen();
    this.requests.close(reason);
  }

  #settleWhenOpen(): void {
    for (const waiter of this.state() === "CONNECTING" ? [] : this.#whenOpen.splice(0)) {
      if (this.#closeReason === null) {
        waiter.resolve();
      } else {
        waiter.reject(new ReplicationError(`the connection closed: ${this.#closeReason}`));
      }
    }
  }
}

function checkChannel(name: string): string {
  if (name.length === 0 || name.length > MAX_CHANNEL_CHARS) {
    throw new RangeError(`a channel's name has from 1 to ${MAX_CHANNEL_CHARS} characters`);
  }
  return name;
}
