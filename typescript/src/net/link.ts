/** One WebSocket, or whatever else carries whole messages in order. */
export interface Link {
  send(message: Uint8Array): void;
  /** The bytes that were sent and have yet to leave. */
  queuedBytes(): number;
  /** Lets what was sent leave first. */
  close(): void;
}

/** Hears of what happens to a link, never before the call that opens it has returned. */
export interface LinkListener {
  /** A larger message is refused, so a link need not take it in. */
  readonly maxMessageBytes: number;
  opened(): void;
  received(message: Uint8Array): void;
  /** The peer has broken the rules of the transport. */
  refused(reason: string): void;
  lost(reason: string): void;
}

/** Dials an address. */
export type Transport = (address: URL, listener: LinkListener) => Link;

export const TEXT_MESSAGE = "a message is text, and Statecast's are binary";

export function tooLarge(maxMessageBytes: number): string {
  return `a message has more than ${maxMessageBytes} bytes (Limits.maxFrameBytes)`;
}
