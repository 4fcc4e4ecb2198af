/** How much faster or slower than the local clock it may run. */
const MAX_SLEW = 0.05;
/** A frame counts as at most this late, since a stall is soon over. */
const MAX_LATENESS_MILLIS = 250;
/** Frames that are this much earlier than expected show that the estimate was wrong. */
const JUMP_MILLIS = 500;
/** A smaller error is made up in time by the change of pace. */
const SMALL_ERROR_MILLIS = 100;
/** An error that lasts this long is no stall: a clock has stopped or jumped. */
const LASTING_MILLIS = 750;
/** What the errors in that time must add up to, so that jitter does not pass for a jump. */
const CERTAIN_MILLIS = 1500;

/**
 * Runs with the times in the server's frames as they arrive, so it lags the server's clock by the
 * usual delay. It changes pace slightly rather than jump, unless one of the two clocks has.
 */
export class PlaybackClock {
  /** The time of the newest frame, on this clock. */
  newest = 0;
  /** The estimated offset from the local clock, and the offset in use, which moves towards it. */
  #target = NaN;
  #offset = 0;
  #read = 0;
  /** What is added to the server's times, so that they go on when its clock is set back. */
  #shift = 0;
  #arrived = 0;
  /** The error that the latest frames agree on, when the first of them came, and their sum. */
  #error = 0;
  #errorSince = 0;
  #errorSum = 0;

  /** The next frame may be another server's. */
  reset(): void {
    this.#target = NaN;
  }

  frameArrived(sentMicros: number | undefined, now: number): void {
    if (sentMicros === undefined) {
      return;
    }
    const sent = sentMicros / 1000;
    if (sent + this.#shift < this.newest) {
      this.#shift = this.newest + Math.max(0, now - this.#arrived) - sent;
    }
    this.newest = sent + this.#shift;
    this.#arrived = now;
    const sample = this.newest - now;
    const error = sample - this.#offset;
    if (Number.isNaN(this.#target) || error >= JUMP_MILLIS || this.#isLasting(error, now)) {
      this.#target = this.#offset = sample;
      this.#read = now;
      this.#error = 0;
    } else {
      const step = Math.max(sample - this.#target, -MAX_LATENESS_MILLIS);
      this.#target += step / (step > 0 ? 8 : 32);
    }
  }

  read(now: number): number {
    const most = MAX_SLEW * Math.max(0, now - this.#read);
    this.#read = Math.max(this.#read, now);
    this.#offset += Math.max(-most, Math.min(most, this.#target - this.#offset)) || 0;
    return now + this.#offset;
  }

  #isLasting(latest: number, now: number): boolean {
    if (Math.abs(latest - this.#error) >= Math.abs(this.#error) / 2) {
      this.#error = latest;
      this.#errorSince = now;
      this.#errorSum = 0;
    }
    this.#errorSum += Math.abs(latest);
    return (
      Math.abs(latest) > SMALL_ERROR_MILLIS &&
      now - this.#errorSince >= LASTING_MILLIS &&
      this.#errorSum >= CERTAIN_MILLIS
    );
  }
}
