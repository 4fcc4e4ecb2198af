import { VARINT } from "../wire.js";
import { type Class, type Codec, wrongType } from "./codec.js";
import { Heap } from "./heap.js";

export function isAnyOf(value: unknown, types: readonly Class[]): value is object {
  return types.some((type) => value instanceof type);
}

/** An actor of one of these classes. It is stored as its NetId. */
export function reference(...types: Class[]): Codec {
  return {
    wireType: VARINT,
    zero: null,
    isPlain: false,
    merge: (input) => input.uint32() || null,
    build: (stored, references) =>
      stored === null ? null : references.resolve(stored as number, types),
    write(output, value) {
      if (!isAnyOf(value, types)) {
        throw wrongType(value, "an actor of the declared class");
      }
      output.heapBytes += Heap.REFERENCE;
      output.uint32(output.netIdOf(value));
    },
  };
}
