/** A world's link to its server. Only a world makes connections. */
export interface Connection {
  state(): "CONNECTING" | "OPEN" | "CLOSED";
  /** Resolves once the server has let this client in, or rejects with the close reason. */
  whenOpen(): Promise<void>;
  /** The server's connection id; 0 before its welcome. */
  id(): number;
  /** The server's host and port, for logs. */
  remoteAddress(): string;
  /** Whether the link has dropped and the connection, still open, waits to resume. */
  isSuspended(): boolean;
  /**
   * The connection with which the world joins anew because this one could not resume; else null.
   * It is there from `onDisconnection` on. Close it to stay away.
   */
  successor(): Connection | null;
  /** The round trip with the wait for the server's tick: how long an answer takes. */
  rttMillis(): number;
  /** The network's own round trip: the "ping" to show a player. */
  networkRttMillis(): number;
  /** An estimate of the server's `world.timeMillis()` at this moment. */
  remoteTimeMillis(): number;
  bytesSent(): number;
  bytesReceived(): number;
  /** The bytes that have yet to leave. */
  queuedBytes(): number;
  /** Asks for a channel. Once its actors have arrived, resolves with whether the server agreed. */
  requestSubscription(channel: string, intervalMillis?: number): Promise<boolean>;
  /** Ends a subscription that {@link requestSubscription} began. */
  cancelSubscription(channel: string): void;
  /** Sends the calls that wait, closes the connection, and tells the server why. */
  close(reason: string): void;
  /** Why it has closed, or null if it has not. One line, safe to log. */
  closeReason(): string | null;
}
