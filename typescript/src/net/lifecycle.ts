import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import type { Environment } from "../environment.js";
import { messageOf, oneLine } from "../errors.js";
import { Description } from "../schema/description.js";
import { Layouts } from "../schema/layout.js";
import type { WorldSchema } from "../schema/schema.js";
import { Input } from "../wire.js";
import { Dialler } from "./dialler.js";
import { type Frame, readFrame } from "./frame.js";
import { encodeGreeting, type Greeting, isGreeting, readGreeting } from "./greeting.js";
import type { Transport } from "./link.js";
import { Session } from "./session.js";

export interface Settings {
  readonly env: Environment;
  readonly schema: WorldSchema;
  readonly transport: Transport;
}

/** What lets a connection outlive its link. */
interface Ticket {
  readonly resumeToken: Uint8Array;
  readonly graceMillis: number;
  /** Counts the tries, so that a late one cannot take the place of a newer one. */
  attempt: number;
}

export interface Login {
  readonly address: URL;
  readonly token: string;
  /** The ticket of the connection in whose place this one joins anew. */
  readonly former?: Ticket;
}

export interface LifecycleListener {
  opened(): void;
  /** Throws if the frame is bad. */
  apply(frame: Frame, input: Input): void;
  /** With a login, another connection is to take this one's place. */
  ended(reason: string, next: Login | undefined): void;
}

/** `DESCRIBED` waits for the server to accept a schema that differs from its own. */
type Step = "AWAITS_WELCOME" | "DESCRIBED" | "OPEN" | "SUSPENDED" | "CLOSED";

/** The steps of one connection: its handshake, its link's loss and recovery, and its end. */
export class Lifecycle {
  readonly dialler: Dialler;
  readonly session: Session;
  step: Step = "AWAITS_WELCOME";
  welcome: Greeting = {};
  layouts: Layouts;
  readonly #env: Environment;
  readonly #schema: WorldSchema;
  readonly #listener: LifecycleListener;
  #token: string;
  #ticket: Ticket | undefined;
  /** Only until it has joined. */
  #former: Ticket | undefined;
  /** When the handshake began or the link was lost. */
  #since: number;
  #lossReason = "no answer";

  constructor({ env, schema, transport }: Settings, login: Login, listener: LifecycleListener) {
    this.#env = env;
    this.#schema = schema;
    this.#listener = listener;
    this.#token = login.token;
    this.#former = login.former;
    this.#since = env.now();
    this.layouts = new Layouts(env, schema, schema.described);
    this.dialler = new Dialler(env, transport, login.address, {
      maxMessageBytes: env.limits.maxFrameBytes,
      opened: () => this.#sayHello(),
      received: (message) => this.#receive(message),
      refused: (reason) => this.abort(`bad input: ${reason}`),
      lost: (reason) => this.#lose(reason),
    });
    this.session = new Session(env, this.dialler);
  }

  /** Has a connection that is joining anew try again with another token. False for any other. */
  rejoinWith(token: string): boolean {
    if (this.#former !== undefined) {
      this.#token = token;
      this.dialler.reset();
    }
    return this.#former !== undefined;
  }

  /** Sends the calls and the heartbeat that are due. */
  flush(): void {
    if (this.step === "OPEN") {
      this.session.sendCalls(false);
      this.session.sendHeartbeatIfDue();
    }
  }

  /** Acts on the deadlines that have passed. */
  maintain(): void {
    const { handshakeTimeoutMillis, rejoinTimeoutMillis, timeoutMillis } = this.#env.limits;
    const waited = this.#env.now() - this.#since;
    const grace = this.#ticket?.graceMillis ?? 0;
    if (this.step === "OPEN") {
      if (this.session.heartbeat.hasTimedOut()) {
        this.#lose(`timed out: nothing came for ${timeoutMillis} ms (Limits.timeoutMillis)`);
      }
      this.flush();
    } else if (this.step === "SUSPENDED" && waited > grace) {
      this.#end(`${this.#lossReason}, and the connection did not resume within ${grace} ms`, true);
    } else if (this.step === "SUSPENDED") {
      this.dialler.retry(Math.min(handshakeTimeoutMillis, grace / 3), grace);
    } else if (this.#former !== undefined && waited > rejoinTimeoutMillis) {
      const limit = `${rejoinTimeoutMillis} ms (Limits.rejoinTimeoutMillis)`;
      this.abort(`could not join anew within ${limit}: ${this.#lossReason}`);
    } else if (this.#former !== undefined) {
      this.dialler.retry(handshakeTimeoutMillis, rejoinTimeoutMillis);
    } else if (waited > handshakeTimeoutMillis) {
      this.abort(
        `no handshake within ${handshakeTimeoutMillis} ms (Limits.handshakeTimeoutMillis)`,
      );
    }
  }

  /** Says goodbye, and ends. */
  abort(reason: string): void {
    if (this.step !== "CLOSED") {
      this.#greet({ closeReason: oneLine(reason) });
      this.#end(reason, false);
    }
  }

  #sayHello(): void {
    const { fingerprint, isLocked } = this.#schema.definition;
    const ticket = this.step === "SUSPENDED" ? this.#ticket : this.#former;
    const proof = ticket && { resumeToken: ticket.resumeToken, attempt: ++ticket.attempt };
    if (this.step === "SUSPENDED") {
      this.#greet({ ...proof, ack: this.session.applied });
      return;
    }
    this.step = "AWAITS_WELCOME";
    this.#greet({
      ...proof,
      fingerprint: base64Decode(fingerprint),
      locked: Number(isLocked),
      maxFrameBytes: this.#env.limits.maxFrameBytes,
      token: this.#token,
    });
  }

  #greet(greeting: Greeting): void {
    this.session.send(encodeGreeting(greeting));
  }

  #receive(message: Uint8Array): void {
    this.session.countReceived(message.length);
    try {
      if (isGreeting(message) || this.step === "AWAITS_WELCOME" || this.step === "SUSPENDED") {
        this.#takeGreeting(readGreeting(message, this.#env));
      } else {
        this.#takeFrame(new Input(message, this.#env));
      }
    } catch (thrown) {
      // The game's own code throws nothing this far.
      this.abort(`bad input: ${messageOf(thrown)}`);
    }
    this.flush();
  }

  #takeGreeting(greeting: Greeting): void {
    if (greeting.closeReason !== undefined) {
      // A token in a goodbye says that the server no longer has the connection.
      this.#end(greeting.closeReason, (greeting.resumeToken?.length ?? 0) > 0);
    } else if (this.step === "AWAITS_WELCOME") {
      this.#takeWelcome(greeting);
    } else if (this.step === "SUSPENDED") {
      this.session.takeAck(greeting.ack ?? 0);
      this.step = "OPEN";
      this.session.sendAgain();
    }
  }

  #takeWelcome(welcome: Greeting): void {
    const { connectionId, assignedId, resumeToken, graceMillis = 0, description } = welcome;
    const schema = this.#schema;
    if (!connectionId || !assignedId) {
      throw new Error("the welcome lacks a connection id");
    }
    this.welcome = welcome;
    this.#ticket = resumeToken?.length ? { resumeToken, graceMillis, attempt: 0 } : undefined;
    // If this try is cut before it opens, it is the one that the server would keep beside the next.
    this.#former &&= this.#ticket ?? this.#former;
    this.session.calls.follow(welcome);
    this.session.canResume = this.#ticket !== undefined;
    if (base64Encode(welcome.fingerprint ?? new Uint8Array()) === schema.definition.fingerprint) {
      this.layouts = new Layouts(this.#env, schema, schema.described);
      this.#open();
    } else if (description === undefined) {
      throw new Error("the schemas differ, and the server has not described its own");
    } else {
      this.layouts = new Layouts(this.#env, schema, new Description(description));
      this.step = "DESCRIBED";
      this.#greet({
        description: schema.description(),
        locked: Number(schema.definition.isLocked),
      });
    }
  }

  #open(): void {
    this.step = "OPEN";
    this.#former = undefined;
    // Unless it may dial again, a secret is not kept longer than it is needed.
    this.#token = this.#ticket === undefined ? "" : this.#token;
    this.#listener.opened();
  }

  #takeFrame(input: Input): void {
    const frame = readFrame(input);
    if (this.step === "DESCRIBED") {
      this.#open();
    }
    this.session.take(frame);
    if (frame.tick !== undefined && this.step === "OPEN") {
      this.#listener.apply(frame, input);
    }
  }

  #lose(reason: string): void {
    if (this.#former !== undefined) {
      this.#lossReason = reason;
      this.dialler.fail(this.#env.limits.rejoinTimeoutMillis);
    } else if (this.#ticket === undefined || this.step === "DESCRIBED") {
      this.abort(reason);
    } else if (this.step === "SUSPENDED") {
      this.dialler.fail(this.#ticket.graceMillis);
    } else {
      this.step = "SUSPENDED";
      this.#lossReason = reason;
      this.#since = this.#env.now();
      this.dialler.reset();
      // At once, since the timers of a background tab may not run before the grace is over.
      this.dialler.dial();
    }
  }

  #end(reason: string, joinsAnew: boolean): void {
    const former = joinsAnew ? this.#ticket : undefined;
    const next = former && { address: this.dialler.address, token: this.#token, former };
    this.step = "CLOSED";
    this.#token = "";
    this.#former = undefined;
    this.dialler.hangUp();
    this.#listener.ended(oneLine(reason), next);
  }
}
