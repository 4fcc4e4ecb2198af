import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import type { Environment } from "./environment.js";

export const VARINT = 0;
export const FIXED64 = 1;
export const DELIMITED = 2;
export const FIXED32 = 5;

/** The NetIds in one field of an update. An array of a whole frame's worth would end the process. */
const MAX_NUMBERS = 1 << 22;

export function tagOf(field: number, wireType: number): number {
  return (field << 3) | wireType;
}

/** A protobuf reader that goes into nested messages in place, and keeps to the world's limits. */
export class Input extends BinaryReader {
  readonly message: Uint8Array;
  readonly env: Environment;
  /** How many values were passed over because this schema cannot hold them. */
  skipped = 0;
  #depth = 0;

  constructor(bytes: Uint8Array, env: Environment) {
    super(bytes);
    this.message = bytes;
    this.env = env;
  }

  /** Reads a message's length, and returns the position of its end. */
  enter(): number {
    const end = this.uint32() + this.pos;
    if (end > this.len) {
      throw new Error("a length goes past the end of the message");
    }
    return end;
  }

  /** Whether the message that ends there has another field. */
  hasMore(end: number): boolean {
    if (this.pos > end) {
      throw new Error("a field goes past the end of its message");
    }
    return this.pos < end;
  }

  /** Enters a struct or a collection, which {@link ascend} leaves. */
  descend(): number {
    const { maxNesting } = this.env.limits;
    if (++this.#depth > maxNesting) {
      throw new Error(`a value nests deeper than ${maxNesting} (Limits.maxNesting)`);
    }
    return this.enter();
  }

  ascend(): void {
    this.#depth--;
  }

  skipField(tag: number): void {
    if (tag >>> 3 === 0) {
      throw new Error("a field has the number 0");
    } else if ((tag & 7) === DELIMITED) {
      this.pos = this.enter();
    } else {
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- it refuses others
      this.skip(tag & 7, tag >>> 3);
    }
  }

  /** Reads one occurrence of a repeated `uint32`, packed or not. */
  numbers(tag: number, into: number[]): void {
    const most = Math.max(MAX_NUMBERS, this.env.limits.maxCollectionSize);
    const add = () => {
      if (into.push(this.uint32()) > most) {
        throw new Error(`a field has more than ${most} numbers`);
      }
    };
    if ((tag & 7) === VARINT) {
      add();
    } else if ((tag & 7) === DELIMITED) {
      for (const end = this.enter(); this.hasMore(end);) {
        add();
      }
    } else {
      this.skipField(tag);
    }
  }

  /** Checks the length of the string or the bytes that come next. */
  atMost(maxBytes: number, limit: string): this {
    const start = this.pos;
    const length = this.uint32();
    if (length > maxBytes) {
      throw new Error(`${length} bytes are past the ${maxBytes} of ${limit}`);
    }
    this.pos = start;
    return this;
  }

  /** A tick or a time, which a `number` must hold exactly. */
  count(): number {
    const value = Number(this.uint64());
    if (value > 2 ** 52) {
      throw new Error("a tick or a time is above 2^52");
    }
    return value;
  }

  /** Notes a value that a newer or older server has sent. */
  warnSkipped(what: string): void {
    this.env.warn(`skipped ${what}, which this client's schema cannot hold`);
  }
}

/** A protobuf writer for fields that are left out when they are zero. */
export class Output extends BinaryWriter {
  field(number: number, wireType: number): this {
    return this.uint32(tagOf(number, wireType));
  }

  numberField(number: number, value: number): this {
    return value === 0 ? this : this.field(number, VARINT).uint64(value);
  }

  bytesField(number: number, value: Uint8Array): this {
    return value.length === 0 ? this : this.field(number, DELIMITED).bytes(value);
  }

  stringField(number: number, value: string): this {
    return value === "" ? this : this.field(number, DELIMITED).string(value);
  }
}

/** A copy that keeps no frame alive. In Node, a `Buffer`'s own `slice` would not copy. */
export function copyOf(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(bytes);
}

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}
