import type { Environment } from "../environment.js";
import { Output, VARINT } from "../wire.js";
import { CallQueue } from "./call-queue.js";
import type { Dialler } from "./dialler.js";
import { type Frame, FrameField } from "./frame.js";
import { Heartbeat, micros } from "./heartbeat.js";

/** Past either of these the link is full, and calls wait. */
const MAX_QUEUED_BYTES = 256 << 10;
const MAX_UNACKED_BYTES = 4 << 20;

/** A server that keeps its frames to send them again gets an ack after this many bytes. */
const ACK_BYTES = 64 << 10;

/** The frames of one connection, over a link that may drop and be replaced by another. */
export class Session {
  readonly calls: CallQueue;
  readonly heartbeat: Heartbeat;
  /** The last of the server's ticks that was applied. */
  applied = 0;
  canResume = false;
  bytesSent = 0;
  bytesReceived = 0;
  readonly #env: Environment;
  readonly #dialler: Dialler;
  #tick = 0;
  #unacked: { tick: number; frame: Uint8Array }[] = [];
  #unackedBytes = 0;
  #bytesToAck = 0;

  constructor(env: Environment, dialler: Dialler) {
    this.#env = env;
    this.#dialler = dialler;
    this.calls = new CallQueue(env);
    this.heartbeat = new Heartbeat(env);
  }

  isFull(): boolean {
    return this.#dialler.queuedBytes() > MAX_QUEUED_BYTES || this.#unackedBytes > MAX_UNACKED_BYTES;
  }

  countReceived(bytes: number): void {
    this.bytesReceived += bytes;
    this.#bytesToAck += this.canResume ? bytes : 0;
    this.heartbeat.heard();
  }

  /** Takes a frame's header. */
  take(frame: Frame): void {
    this.takeAck(frame.ack);
    this.heartbeat.take(frame);
    this.applied = Math.max(this.applied, frame.tick ?? 0);
  }

  takeAck(ack: number): void {
    if (ack > this.#tick) {
      throw new Error(`tick ${ack} is acknowledged but was never sent`);
    } else if ((this.#unacked[0]?.tick ?? Infinity) <= ack) {
      this.#unacked = this.#unacked.filter(({ tick }) => tick > ack);
      this.#unackedBytes = this.#unacked.reduce((sum, { frame }) => sum + frame.length, 0);
    }
  }

  send(message: Uint8Array): void {
    this.bytesSent += message.length;
    this.calls.charge(message.length);
    this.#dialler.send(message);
  }

  sendAgain(): void {
    this.#unacked.forEach(({ frame }) => this.send(frame));
  }

  /** Sends the calls that the rates and the link allow, or before a goodbye all of them. */
  sendCalls(isLast: boolean): void {
    while (isLast || !this.isFull()) {
      const calls = this.calls.takeFrame(isLast);
      if (calls.length === 0) {
        return;
      }
      const output = this.#withHeader(new Output().numberField(FrameField.TICK, ++this.#tick));
      calls.forEach((call) => output.raw(call));
      const frame = output.finish();
      if (this.canResume) {
        this.#unacked.push({ tick: this.#tick, frame });
        this.#unackedBytes += frame.length;
      }
      this.send(frame);
    }
  }

  sendHeartbeatIfDue(): void {
    if (this.heartbeat.isDue() || this.#bytesToAck > ACK_BYTES) {
      const output = this.#withHeader(new Output());
      this.heartbeat.write(output);
      this.send(output.finish());
    }
  }

  #withHeader(output: Output): Output {
    this.#bytesToAck = 0;
    output.field(FrameField.TIME, VARINT).uint64(micros(this.#env.now()));
    return output.numberField(FrameField.ACK, this.applied);
  }
}
