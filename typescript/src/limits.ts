/** Bounds on what a server may send, and on how long it may take. The defaults are Java's. */
export interface Limits {
  /** One message from the server, also once it is decompressed. */
  readonly maxFrameBytes: number;
  /** A string in UTF-8, or a `Uint8Array`. */
  readonly maxStringBytes: number;
  /** The entries of an array, a set or a map. */
  readonly maxCollectionSize: number;
  /** The depth of structs and collections in one property. */
  readonly maxNesting: number;
  /** The handshake and the login. */
  readonly handshakeTimeoutMillis: number;
  /** Silence, after which the link counts as lost. */
  readonly timeoutMillis: number;
  /** The tries to join anew, once a connection could not resume. */
  readonly rejoinTimeoutMillis: number;
  /** The wait for an answer. */
  readonly callTimeoutMillis: number;
  /** How long the calls that wait may take to send, at the server's rates. */
  readonly horizonMillis: number;
}

const DEFAULTS: Limits = {
  maxFrameBytes: 128 << 20,
  maxStringBytes: 1 << 20,
  maxCollectionSize: 1_000_000,
  maxNesting: 64,
  handshakeTimeoutMillis: 10_000,
  timeoutMillis: 30_000,
  rejoinTimeoutMillis: 300_000,
  callTimeoutMillis: 10_000,
  horizonMillis: 30_000,
};

export function withDefaults(given: Partial<Limits> = {}): Limits {
  for (const [name, value] of Object.entries(given)) {
    const most = name === "maxNesting" ? 256 : 2 ** 30;
    if (!Object.hasOwn(DEFAULTS, name)) {
      throw new RangeError(`${name} is none of the limits ${Object.keys(DEFAULTS).join(", ")}`);
    } else if (!Number.isInteger(value) || value < 1 || value > most) {
      throw new RangeError(`Limits.${name} must be a whole number from 1 to ${most}, not ${value}`);
    }
  }
  return { ...DEFAULTS, ...given };
}
