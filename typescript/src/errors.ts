/** A call that has failed, or a callback of the game that has thrown. */
export class ReplicationError extends Error {
  override name = "ReplicationError";
}

/** A call that had no answer within `Limits.callTimeoutMillis`. It may or may not have run. */
export class TimeoutError extends ReplicationError {
  override name = "TimeoutError";
}

const MAX_LINE_CHARS = 1000;

/** Makes a peer's text safe to log: it can neither forge a line nor steer a terminal. */
export function oneLine(text: string): string {
  return Array.from(text.slice(0, 2 * MAX_LINE_CHARS))
    .slice(0, MAX_LINE_CHARS)
    .join("")
    .replace(/[\p{Cc}\u2028\u2029]/gu, " ");
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
