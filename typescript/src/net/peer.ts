import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { Requests } from "../calls/requests.js";
import type { Connection } from "../connection.js";
import type { Environment } from "../environment.js";
import { messageOf, oneLine, ReplicationError } from "../errors.js";
import { Description } from "../schema/description.js";
import { Layouts } from "../schema/layout.js";
import type { WorldSchema } from "../schema/schema.js";
import { Input } from "../wire.js";
import { Dialler } from "./dialler.js";
import { type Call, CallKind, encodeCall, type Frame, readFrame } from "./frame.js";
import { encodeGreeting, type Greeting, isGreeting, readGreeting } from "./greeting.js";
import type { Transport } from "./link.js";
import { Session } from "./session.js";

/** How often deadlines are looked at. Frames and calls never wait for this. */
const TIMER_MILLIS = 50;
const MAX_CHANNEL_CHARS = 256;

/** What a connection needs of its world. */
export interface Host {
  readonly env: Environment;
  readonly schema: WorldSchema;
  readonly transport: Transport;
  opened(peer: Peer): void;
  /** Throws if the frame is bad. */
  apply(peer: Peer, frame: Frame, input: Input): void;
  closed(peer: Peer): void;
}

/** What lets a connection outlive its link. */
interface Ticket {
  readonly resumeToken: Uint8Array;
  readonly graceMillis: number;
  /** Counts the tries, so that a late one cannot take the place of a newer one. */
  attempt: number;
}

/** `DESCRIBED` waits for the server to accept a schema that differs from its own. */
type Step = "AWAITS_WELCOME" | "DESCRIBED" | "OPEN" | "SUSPENDED" | "CLOSED";

/** The life of a connection: its handshake, its link's loss and recovery, and its end. */
export class Peer implements Connection {
  readonly session: Session;
  readonly requests: Requests;
  readonly dialler: Dialler;
  layouts: Layouts;
  assignedId = 0;
  readonly #host: Host;
  readonly #env: Environment;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #whenOpen: { resolve(): void; reject(error: Error): void }[] = [];
  #token: string;
  #step: Step = "AWAITS_WELCOME";
  /** When the handshake began or the link was lost. */
  #since: number;
  #id = 0;
  #ticket: Ticket | undefined;
  /** The ticket of the connection in whose place this one joins anew, until it has. */
  #former: Ticket | undefined;
  #lossReason = "no answer";
  #closeReason: string | null = null;
  #successor: Peer | null = null;
  #bytesReceived = 0;
  #isFlushDue = false;

  constructor(host: Host, address: URL, token: string, former?: Ticket) {
    this.#host = host;
    this.#env = host.env;
    this.#token = token;
    this.#former = former;
    this.#since = host.env.now();
    this.layouts = new Layouts(host.env, host.schema, host.schema.described);
    this.requests = new Requests(host.env);
    this.dialler = new Dialler(host.env, host.transport, address, {
      maxMessageBytes: host.env.limits.maxFrameBytes,
      opened: () => this.#sayHello(),
      received: (message) => this.#receive(message),
      refused: (reason) => this.#abort(`bad input: ${reason}`),
      lost: (reason) => this.#lose(reason),
    });
    this.session = new Session(host.env, this.dialler);
    this.#timer = setInterval(() => this.#maintain(), TIMER_MILLIS);
    if (former === undefined) {
      this.dialler.dial();
    }
  }

  state(): "CONNECTING" | "OPEN" | "CLOSED" {
    const step = this.#step;
    return step === "SUSPENDED"
      ? "OPEN"
      : step === "OPEN" || step === "CLOSED"
        ? step
        : "CONNECTING";
  }

  whenOpen(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#whenOpen.push({ resolve, reject });
      this.#settleWhenOpen();
    });
  }

  id(): number {
    return this.#id;
  }

  remoteAddress(): string {
    return this.dialler.address.host;
  }

  isSuspended(): boolean {
    return this.#step === "SUSPENDED";
  }

  successor(): Peer | null {
    return this.#successor;
  }

  rttMillis(): number {
    return this.session.heartbeat.rttMillis;
  }

  networkRttMillis(): number {
    return this.session.heartbeat.networkRttMillis;
  }

  remoteTimeMillis(): number {
    return this.#env.now() + this.session.heartbeat.offsetMillis;
  }

  bytesSent(): number {
    return this.session.bytesSent;
  }

  bytesReceived(): number {
    return this.#bytesReceived;
  }

  queuedBytes(): number {
    return this.session.calls.bytes + this.dialler.queuedBytes();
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
    if (this.#step === "OPEN") {
      this.session.sendCalls(true);
    }
    this.#abort(reason);
  }

  closeReason(): string | null {
    return this.#closeReason;
  }

  /** Sends a call once the game's current task is over, in one frame with any others. */
  post(name: string, call: Partial<Call>, isReliable = true): void {
    const { calls } = this.session;
    const encoded = encodeCall(call);
    calls.checkFits(name, encoded);
    const isLate = () => this.#step !== "OPEN" || this.session.isFull() || calls.isCrowded();
    if (this.#step === "CLOSED" || (!isReliable && isLate())) {
      return;
    }
    calls.add(encoded);
    const limit = calls.limitPassed();
    if (limit !== undefined) {
      this.#abort(`the calls that wait would take too long at the server's ${limit}`);
    } else if (!this.#isFlushDue) {
      this.#isFlushDue = true;
      queueMicrotask(() => this.#flush());
    }
  }

  /** Sends a call that wants an answer. */
  ask<T>(name: string, call: Partial<Call>, decode: (answer: Call) => () => T): Promise<T> {
    return this.requests.add(name, decode, (request) => this.post(name, { ...call, request }));
  }

  /** Has a connection that is joining anew try again with another token. False for any other. */
  rejoinWith(token: string): boolean {
    if (this.#former === undefined) {
      return false;
    }
    this.#token = token;
    this.#step = "AWAITS_WELCOME";
    this.dialler.reset();
    return true;
  }

  #sayHello(): void {
    const { fingerprint, isLocked } = this.#host.schema.definition;
    const ticket = this.#step === "SUSPENDED" ? this.#ticket : this.#former;
    const proof = ticket && { resumeToken: ticket.resumeToken, attempt: ++ticket.attempt };
    this.#greet(
      this.#step === "SUSPENDED"
        ? { ...proof, ack: this.session.applied }
        : {
            ...proof,
            fingerprint: base64Decode(fingerprint),
            locked: Number(isLocked),
            maxFrameBytes: this.#env.limits.maxFrameBytes,
            token: this.#token,
          },
    );
  }

  #greet(greeting: Greeting): void {
    this.session.send(encodeGreeting(greeting));
  }

  #receive(message: Uint8Array): void {
    this.#bytesReceived += message.length;
    this.session.heartbeat.heard();
    try {
      if (isGreeting(message) || this.#step === "AWAITS_WELCOME" || this.#step === "SUSPENDED") {
        this.#takeGreeting(readGreeting(message, this.#env));
      } else {
        this.#takeFrame(new Input(message, this.#env));
      }
    } catch (thrown) {
      // The game's own code throws nothing this far.
      this.#abort(`bad input: ${messageOf(thrown)}`);
    }
    this.#flush();
  }

  #takeGreeting(greeting: Greeting): void {
    if (greeting.closeReason !== undefined) {
      // A token in a goodbye says that the server no longer has the connection.
      this.#end(greeting.closeReason, (greeting.resumeToken?.length ?? 0) > 0);
    } else if (this.#step === "AWAITS_WELCOME") {
      this.#takeWelcome(greeting);
    } else if (this.#step === "SUSPENDED") {
      this.session.takeAck(greeting.ack ?? 0);
      this.#step = "OPEN";
      this.session.sendAgain();
    }
  }

  #takeWelcome(welcome: Greeting): void {
    const { connectionId, assignedId, resumeToken, graceMillis = 0, description } = welcome;
    const { schema } = this.#host;
    if (!connectionId || !assignedId) {
      throw new Error("the welcome lacks a connection id");
    }
    this.#id = connectionId;
    this.assignedId = assignedId;
    this.session.calls.follow(welcome);
    this.#ticket = resumeToken?.length ? { resumeToken, graceMillis, attempt: 0 } : undefined;
    this.session.canResume = this.#ticket !== undefined;
    if (base64Encode(welcome.fingerprint ?? new Uint8Array()) === schema.definition.fingerprint) {
      this.layouts = new Layouts(this.#env, schema, schema.described);
      this.#open();
    } else if (description === undefined) {
      throw new Error("the schemas differ, and the server has not described its own");
    } else {
      this.layouts = new Layouts(this.#env, schema, new Description(description));
      this.#step = "DESCRIBED";
      this.#greet({
        description: schema.description(),
        locked: Number(schema.definition.isLocked),
      });
    }
  }

  #open(): void {
    this.#step = "OPEN";
    this.#former = undefined;
    // Unless it may dial again, a secret is not kept longer than it is needed.
    this.#token = this.#ticket === undefined ? "" : this.#token;
    this.#settleWhenOpen();
    this.#host.opened(this);
  }

  #takeFrame(input: Input): void {
    const frame = readFrame(input);
    if (this.#step === "DESCRIBED") {
      this.#open();
    }
    this.session.take(frame, input.len);
    if (frame.tick !== undefined && this.#step === "OPEN") {
      this.#host.apply(this, frame, input);
    }
  }

  #flush(): void {
    this.#isFlushDue = false;
    if (this.#step === "OPEN") {
      this.session.sendCalls(false);
      this.session.sendHeartbeatIfDue();
    }
  }

  #maintain(): void {
    const { handshakeTimeoutMillis, rejoinTimeoutMillis, timeoutMillis } = this.#env.limits;
    const waited = this.#env.now() - this.#since;
    const grace = this.#ticket?.graceMillis ?? 0;
    this.requests.expire();
    if (this.#step === "OPEN") {
      if (this.session.heartbeat.hasTimedOut()) {
        this.#lose(`timed out: nothing came for ${timeoutMillis} ms (Limits.timeoutMillis)`);
      }
      this.#flush();
    } else if (this.#step === "SUSPENDED") {
      if (waited > grace) {
        this.#end(
          `${this.#lossReason}, and the connection did not resume within ${grace} ms`,
          true,
        );
      } else {
        this.dialler.retry(Math.min(handshakeTimeoutMillis, grace / 3), grace);
      }
    } else if (this.#former === undefined) {
      if (waited > handshakeTimeoutMillis) {
        this.#abort(
          `no handshake within ${handshakeTimeoutMillis} ms (Limits.handshakeTimeoutMillis)`,
        );
      }
    } else if (waited > rejoinTimeoutMillis) {
      const limit = `${rejoinTimeoutMillis} ms (Limits.rejoinTimeoutMillis)`;
      this.#abort(`could not join anew within ${limit}: ${this.#lossReason}`);
    } else if (this.dialler.retry(handshakeTimeoutMillis, rejoinTimeoutMillis)) {
      this.#step = "AWAITS_WELCOME";
    }
  }

  #lose(reason: string): void {
    if (this.#former !== undefined) {
      this.#lossReason = reason;
      this.dialler.fail(this.#env.limits.rejoinTimeoutMillis);
    } else if (this.#ticket === undefined || this.state() !== "OPEN") {
      this.#abort(reason);
    } else if (this.#step === "SUSPENDED") {
      this.dialler.fail(this.#ticket.graceMillis);
    } else {
      this.#step = "SUSPENDED";
      this.#lossReason = reason;
      this.#since = this.#env.now();
      this.dialler.reset();
      // At once, since the timers of a background tab may not run before the grace is over.
      this.dialler.dial();
    }
  }

  #abort(reason: string): void {
    if (this.#step !== "CLOSED") {
      this.#greet({ closeReason: oneLine(reason) });
      this.#end(reason, false);
    }
  }

  #end(reason: string, joinsAnew: boolean): void {
    if (joinsAnew && this.#ticket !== undefined) {
      this.#successor = new Peer(this.#host, this.dialler.address, this.#token, this.#ticket);
    }
    this.#step = "CLOSED";
    this.#closeReason = oneLine(reason);
    this.#token = "";
    this.#former = undefined;
    clearInterval(this.#timer);
    this.dialler.hangUp();
    this.#host.closed(this);
    this.#settleWhenOpen();
    this.requests.close(this.#closeReason);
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
