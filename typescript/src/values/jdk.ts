import { DELIMITED } from "../wire.js";
import { type Codec, wrongType } from "./codec.js";
import { long } from "./scalars.js";
import { struct } from "./struct.js";

/** Java's `Optional`. It is empty if its value is null. */
export interface Optional<T> {
  readonly value: T | null;
}

export function optional(value: Codec): Codec {
  return struct("Optional", Object, () => [[1, "value", value]]);
}

const UUID_TEXT = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const halves = struct("UUID", Object, () => [
  [1, "high", long],
  [2, "low", long],
]);

function hex(half: unknown): string {
  return BigInt.asUintN(64, half as bigint)
    .toString(16)
    .padStart(16, "0");
}

/** Java's `UUID`, as the text that `crypto.randomUUID` gives. */
export const uuid: Codec = {
  wireType: DELIMITED,
  zero: null,
  isPlain: false,
  merge: (input, stored) => halves.merge(input, stored),
  build(stored, references) {
    const id = halves.build(stored, references);
    return id && (hex(id.high) + hex(id.low)).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  },
  write(output, value) {
    if (typeof value !== "string" || !UUID_TEXT.test(value)) {
      throw wrongType(value, "the text of a UUID");
    }
    const bits = BigInt(`0x${value.replaceAll("-", "")}`);
    halves.write(output, { high: BigInt.asIntN(64, bits >> 64n), low: BigInt.asIntN(64, bits) });
  },
};
