import type { Environment } from "../environment.js";
import { type Output, VARINT } from "../wire.js";
import { type Frame, FrameField } from "./frame.js";

const LONGEST_INTERVAL_MILLIS = 1000;
const SAMPLES = 8;

/** Pings the server, and learns from its answers the round trip and its clock. */
export class Heartbeat {
  rttMillis = 0;
  networkRttMillis = 0;
  /** The server's clock minus ours. */
  offsetMillis = 0;
  readonly #env: Environment;
  readonly #samples: { networkRtt: number; offset: number }[] = [];
  #nextPing = 0;
  #silence = 0;
  #checked = 0;
  /** The ping that is still to be answered. */
  #ping: { time: number; late: number; arrived: number } | undefined;

  constructor(env: Environment) {
    this.#env = env;
  }

  heard(): void {
    this.#silence = 0;
    this.#checked = this.#env.now();
  }

  /** A pause of this client's own, as in a tab that sleeps, counts only in part. */
  hasTimedOut(): boolean {
    const { timeoutMillis } = this.#env.limits;
    const now = this.#env.now();
    this.#silence += Math.min(now - this.#checked, timeoutMillis / 3);
    this.#checked = now;
    return this.#silence > timeoutMillis;
  }

  take({ time, echo, isPing, held, waited, late }: Frame): void {
    if (time === undefined) {
      return;
    }
    const now = this.#env.now();
    this.#ping = isPing ? { time, late, arrived: now } : this.#ping;
    const rtt = echo === undefined ? -1 : now - (echo + held) / 1000;
    if (rtt >= 0) {
      const waitBack = Math.min(rtt, late / 1000);
      const networkRtt = Math.max(0, rtt - waitBack - waited / 1000);
      this.#addSample(rtt, networkRtt, time / 1000 + networkRtt / 2 + waitBack - now);
    } else if (this.#samples.length === 0) {
      this.offsetMillis = time / 1000 - now;
    }
  }

  isDue(): boolean {
    return this.#ping !== undefined || this.#env.now() >= this.#nextPing;
  }

  /** Adds the ping and the answer that are due to a frame that has its time. */
  write(output: Output): void {
    const now = this.#env.now();
    if (now >= this.#nextPing) {
      this.#nextPing = now + Math.min(LONGEST_INTERVAL_MILLIS, this.#env.limits.timeoutMillis / 4);
      output.numberField(FrameField.PING, 1);
    }
    if (this.#ping !== undefined) {
      output.field(FrameField.ECHO, VARINT).uint64(this.#ping.time);
      output.numberField(FrameField.HELD, micros(now - this.#ping.arrived));
      output.numberField(FrameField.WAITED, this.#ping.late);
      this.#ping = undefined;
    }
  }

  /** The clock comes from the quickest recent round trip, whose two ways differ least. */
  #addSample(rtt: number, networkRtt: number, offset: number): void {
    const weight = this.#samples.length === 0 ? 1 : 0.25;
    this.rttMillis += (rtt - this.rttMillis) * weight;
    this.networkRttMillis += (networkRtt - this.networkRttMillis) * weight;
    if (this.#samples.push({ networkRtt, offset }) > SAMPLES) {
      this.#samples.shift();
    }
    const best = this.#samples.reduce((one, next) =>
      next.networkRtt <= one.networkRtt ? next : one,
    );
    this.offsetMillis = best.offset;
  }
}

export function micros(millis: number): number {
  return Math.max(0, Math.floor(millis * 1000));
}
