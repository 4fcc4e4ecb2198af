import type { Environment } from "../environment.js";
import type { Greeting } from "./greeting.js";

/** The network bunches messages up, so the rates and the bursts are less than the server's. */
const SHARE = 0.9;
const BURST_MILLIS = 500;

/** A frame with several calls is no larger, so that heartbeats never wait long behind one. */
const BATCH_BYTES = 256 << 10;
/** Room for the fields of a frame beside its calls. */
const HEADER_BYTES = 64;

interface EncodedCall {
  readonly bytes: Uint8Array;
  readonly heapBytes: number;
}

/** A token bucket. */
class Allowance {
  readonly #perMilli: number;
  readonly #burst: number;
  #left: number;

  constructor(perSecond: number) {
    this.#perMilli = (perSecond * SHARE) / 1000;
    this.#left = this.#burst = this.#perMilli * BURST_MILLIS;
  }

  earn(millis: number): void {
    this.#left = Math.min(this.#burst, this.#left + millis * this.#perMilli);
  }

  /** What is larger than a burst needs only a whole burst, or it would never go. */
  has(amount: number): boolean {
    return this.#left >= Math.min(amount, this.#burst);
  }

  spend(amount: number): void {
    this.#left -= amount;
  }
}

/** The calls that wait to be sent. They leave at a pace for which the server closes nobody. */
export class CallQueue {
  bytes = 0;
  readonly #env: Environment;
  #calls: EncodedCall[] = [];
  /** How many at the start of the array have gone. */
  #taken = 0;
  #earned = 0;
  // A server's defaults stand in until its welcome.
  #maxFrameBytes = 4 << 20;
  #maxHeldBytes = 32 << 20;
  #callsPerFrame = 10_000;
  #messagesPerSecond = 10_000;
  #bytesPerSecond = 8 << 20;
  #messageAllowance = new Allowance(this.#messagesPerSecond);
  #byteAllowance = new Allowance(this.#bytesPerSecond);

  constructor(env: Environment) {
    this.#env = env;
  }

  follow(welcome: Greeting): void {
    this.#maxFrameBytes = welcome.maxFrameBytes || this.#maxFrameBytes;
    this.#maxHeldBytes = welcome.maxHeldBytes || this.#maxHeldBytes;
    this.#callsPerFrame = welcome.callsPerFrame || this.#callsPerFrame;
    this.#messagesPerSecond = welcome.messagesPerSecond || this.#messagesPerSecond;
    this.#bytesPerSecond = welcome.bytesPerSecond || this.#bytesPerSecond;
    this.#messageAllowance = new Allowance(this.#messagesPerSecond);
    this.#byteAllowance = new Allowance(this.#bytesPerSecond);
  }

  /** Throws for a call for which the server would close the connection. */
  checkFits(name: string, { bytes, heapBytes }: EncodedCall): void {
    const most = Math.min(this.#maxFrameBytes, this.#bytesPerSecond) - HEADER_BYTES;
    if (bytes.length > most) {
      throw new RangeError(
        `cannot send ${name}: its ${bytes.length} bytes are past the ${most} that the server takes at once; send it in parts`,
      );
    } else if (heapBytes > this.#maxHeldBytes) {
      throw new RangeError(
        `cannot send ${name}: decoded, it takes ${heapBytes} bytes, past the limit of ${this.#maxHeldBytes} (Limits.maxHeldBytesPerClient)`,
      );
    }
  }

  /** Whether a call that is useless when late would be. */
  isCrowded(): boolean {
    return this.bytes > this.#maxFrameBytes || this.#count() > this.#messagesPerSecond;
  }

  /** The server's limit at which the calls would take longer than the horizon, if there is one. */
  limitPassed(): string | undefined {
    const seconds = this.#env.limits.horizonMillis / 1000;
    if (this.#count() > this.#messagesPerSecond * seconds) {
      return "Limits.maxClientMessagesPerSecond";
    }
    return this.bytes > this.#bytesPerSecond * seconds
      ? "Limits.maxClientBytesPerSecond"
      : undefined;
  }

  add(call: EncodedCall): void {
    this.#calls.push(call);
    this.bytes += call.bytes.length;
  }

  /** Counts a message toward the rates. */
  charge(bytes: number): void {
    this.#messageAllowance.spend(1);
    this.#byteAllowance.spend(bytes);
  }

  /** Takes the calls for one frame, which are none if it has to wait. */
  takeFrame(ignoresRate: boolean): Uint8Array[] {
    const now = this.#env.now();
    this.#messageAllowance.earn(now - this.#earned);
    this.#byteAllowance.earn(now - this.#earned);
    this.#earned = now;
    const frame: Uint8Array[] = [];
    const most = Math.min(BATCH_BYTES, this.#maxFrameBytes - HEADER_BYTES);
    let bytes = 0;
    let heapBytes = 0;
    for (let call; (call = this.#calls[this.#taken]) !== undefined; this.#taken++) {
      const next = bytes + call.bytes.length;
      heapBytes += call.heapBytes;
      const fits = next <= most && heapBytes <= this.#maxHeldBytes;
      const hasRoom = frame.length === 0 || (frame.length < this.#callsPerFrame && fits);
      const isInRate = this.#messageAllowance.has(2) && this.#byteAllowance.has(next);
      if (!hasRoom || !(isInRate || ignoresRate)) {
        break;
      }
      this.#messageAllowance.spend(1);
      frame.push(call.bytes);
      bytes = next;
    }
    this.bytes -= bytes;
    if (this.#taken > this.#calls.length / 2) {
      this.#calls = this.#calls.slice(this.#taken);
      this.#taken = 0;
    }
    return frame;
  }

  #count(): number {
    return this.#calls.length - this.#taken;
  }
}
