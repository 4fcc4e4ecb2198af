import { copyOf, DELIMITED, FIXED32, FIXED64, type Input, utf8, VARINT } from "../wire.js";
import { type Class, type Codec, skip, type ValueOutput, wrongType } from "./codec.js";
import { Heap } from "./heap.js";

const STRING_LIMIT = "Limits.maxStringBytes";

function plain(
  wireType: number,
  zero: unknown,
  merge: Codec["merge"],
  write: Codec["write"],
): Codec {
  return { wireType, zero, isPlain: true, merge, build: (stored) => stored, write };
}

function integer(name: string, bits: number): Codec {
  const most = 2 ** (bits - 1) - 1;
  const fits = (value: number) => value >= -most - 1 && value <= most;
  return plain(
    VARINT,
    0,
    (input) => {
      const start = input.pos;
      let value = input.sint32();
      if (input.pos - start >= 5) {
        // A newer server may have widened it, and the low bits alone would be a wrong number.
        input.pos = start;
        value = Number(input.sint64());
      }
      return fits(value) ? value : skip(input, `a number too large for ${name}`);
    },
    (output, value) => {
      if (typeof value !== "number" || !Number.isInteger(value) || !fits(value)) {
        throw wrongType(value, `a whole number from ${-most - 1} to ${most}`);
      }
      output.sint32(value);
    },
  );
}

function asNumber(value: unknown): number {
  if (typeof value !== "number") {
    throw wrongType(value, "a number");
  }
  return value;
}

function writeBytes(output: ValueOutput, bytes: Uint8Array): void {
  const { maxStringBytes } = output.limits;
  if (bytes.length > maxStringBytes) {
    throw new RangeError(`${bytes.length} bytes are past the ${maxStringBytes} of ${STRING_LIMIT}`);
  }
  output.heapBytes += 2 * (Heap.ARRAY + bytes.length);
  output.bytes(bytes);
}

function limited(input: Input): Input {
  return input.atMost(input.env.limits.maxStringBytes, STRING_LIMIT);
}

export const byte = integer("a byte", 8);
export const short = integer("a short", 16);
export const int = integer("an int", 32);

export const bool = plain(
  VARINT,
  false,
  (input) => input.bool(),
  (output, value) => {
    if (typeof value !== "boolean") {
      throw wrongType(value, "a boolean");
    }
    output.bool(value);
  },
);

export const char = plain(
  VARINT,
  "\0",
  (input) => {
    const code = input.uint32();
    return code <= 0xffff
      ? String.fromCharCode(code)
      : skip(input, "a number too large for a char");
  },
  (output, value) => {
    if (typeof value !== "string" || value.length !== 1) {
      throw wrongType(value, "a string of length 1");
    }
    output.uint32(value.charCodeAt(0));
  },
);

export const long = plain(
  VARINT,
  0n,
  (input) => BigInt(input.sint64()),
  (output, value) => {
    if (typeof value !== "bigint" || BigInt.asIntN(64, value) !== value) {
      throw wrongType(value, "a bigint of 64 bits");
    }
    output.sint64(value);
  },
);

export const float = plain(
  FIXED32,
  0,
  (input) => input.float(),
  (output, value) => output.float(Math.fround(asNumber(value))),
);

export const double = plain(
  FIXED64,
  0,
  (input) => input.double(),
  (output, value) => output.double(asNumber(value)),
);

export const string = plain(
  DELIMITED,
  null,
  (input) => limited(input).string(),
  (output, value) => {
    if (typeof value !== "string") {
      throw wrongType(value, "a string");
    }
    writeBytes(output, utf8(value));
  },
);

export const bytes = plain(
  DELIMITED,
  null,
  (input, stored) => {
    const next = limited(input).bytes();
    // Equal bytes are no change, as when the actor enters a second channel.
    return stored instanceof Uint8Array &&
      stored.length === next.length &&
      stored.every((each, index) => each === next[index])
      ? stored
      : copyOf(next);
  },
  (output, value) => {
    if (!(value instanceof Uint8Array)) {
      throw wrongType(value, "a Uint8Array");
    }
    writeBytes(output, value);
  },
);

/** A primitive that may be null. */
export function boxed(primitive: Codec): Codec {
  return {
    ...primitive,
    zero: null,
    write(output, value) {
      output.heapBytes += Heap.BOX;
      primitive.write(output, value);
    },
  };
}

/** An enum, whose constants are strings; or a Java `Class`, whose constants are classes. */
export function enumeration(name: string, constants: Record<number, string | Class>): Codec {
  const numbers = new Map<unknown, number>();
  for (const [number, constant] of Object.entries(constants)) {
    numbers.set(constant, Number(number));
  }
  return plain(
    VARINT,
    null,
    (input) => {
      const number = input.uint32();
      return number === 0
        ? null
        : (constants[number] ?? skip(input, `constant ${number} of ${name}`));
    },
    (output, value) => {
      const number = numbers.get(value);
      if (number === undefined) {
        throw wrongType(value, `a constant of ${name}`);
      }
      output.uint32(number);
    },
  );
}
