import type { Environment } from "../environment.js";
import { copyOf, DELIMITED, Input, Output, utf8, VARINT } from "../wire.js";

const MAGIC = utf8("STCS");
const VERSION = 1;

const MAX_SHORT_BYTES = 4096;
const MAX_DESCRIPTION_BYTES = 4 << 20;

/** A hello, a welcome, or with a close reason a goodbye. */
export interface Greeting {
  closeReason?: string;
  description?: string;
  token?: string;
  fingerprint?: Uint8Array;
  resumeToken?: Uint8Array;
  connectionId?: number;
  assignedId?: number;
  maxFrameBytes?: number;
  locked?: number;
  messagesPerSecond?: number;
  graceMillis?: number;
  attempt?: number;
  ack?: number;
  bytesPerSecond?: number;
  callsPerFrame?: number;
  maxHeldBytes?: number;
}

type Name<T> = {
  [K in keyof Greeting]-?: Greeting[K] extends T | undefined ? K : never;
}[keyof Greeting];

const STRINGS = new Map<number, Name<string>>([
  [1, "closeReason"],
  [7, "description"],
  [10, "token"],
]);

const BYTES = new Map<number, Name<Uint8Array>>([
  [2, "fingerprint"],
  [12, "resumeToken"],
]);

const NUMBERS = new Map<number, Name<number>>([
  [3, "connectionId"],
  [4, "assignedId"],
  [5, "maxFrameBytes"],
  [6, "locked"],
  [11, "messagesPerSecond"],
  [13, "graceMillis"],
  [14, "attempt"],
  [15, "ack"],
  [32, "bytesPerSecond"],
  [33, "callsPerFrame"],
  [34, "maxHeldBytes"],
]);

/** No frame starts with the first byte of a greeting. */
export function isGreeting(message: Uint8Array): boolean {
  return message[0] === MAGIC[0];
}

export function readGreeting(message: Uint8Array, env: Environment): Greeting {
  if (MAGIC.some((byte, index) => byte !== message[index])) {
    throw new Error("the peer does not speak Statecast's protocol");
  }
  const input = new Input(message.subarray(MAGIC.length), env);
  const version = input.uint32();
  if (version !== VERSION) {
    throw new Error(`protocol versions ${VERSION} and ${version} cannot talk`);
  }
  const greeting: Greeting = {};
  while (input.hasMore(input.len)) {
    const tag = input.uint32();
    const string = (tag & 7) === DELIMITED && STRINGS.get(tag >>> 3);
    const bytes = (tag & 7) === DELIMITED && BYTES.get(tag >>> 3);
    const number = (tag & 7) === VARINT && NUMBERS.get(tag >>> 3);
    if (string) {
      const most = string === "description" ? MAX_DESCRIPTION_BYTES : MAX_SHORT_BYTES;
      greeting[string] = input.atMost(most, `a greeting's ${string}`).string();
    } else if (bytes) {
      greeting[bytes] = copyOf(input.atMost(MAX_SHORT_BYTES, `a greeting's ${bytes}`).bytes());
    } else if (number) {
      // A server that sets no bound on the heap names the largest long.
      greeting[number] = number === "maxHeldBytes" ? Number(input.uint64()) : input.count();
    } else {
      input.skipField(tag);
    }
  }
  return greeting;
}

export function encodeGreeting(greeting: Greeting): Uint8Array {
  const output = new Output().raw(MAGIC).uint32(VERSION);
  for (const [field, name] of STRINGS) {
    const text = greeting[name];
    // An empty close reason still makes it a goodbye.
    if (text !== undefined) {
      output.field(field, DELIMITED).string(text);
    }
  }
  BYTES.forEach((name, field) => output.bytesField(field, greeting[name] ?? new Uint8Array()));
  NUMBERS.forEach((name, field) => output.numberField(field, greeting[name] ?? 0));
  return output.finish();
}
