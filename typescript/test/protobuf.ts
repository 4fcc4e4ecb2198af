// Protobuf by hand, so that the tests share no code with the client's own reader.
import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

/** A number is a varint, and an array is a nested message. */
export type Value = number | bigint | string | Uint8Array | Float | Field[];
export type Field = [number, Value];

interface Float {
  readonly float: number;
}

export function float(value: number): Float {
  return { float: value };
}

export function zigzag(value: number | bigint): bigint {
  return BigInt.asUintN(64, (BigInt(value) << 1n) ^ (BigInt(value) >> 63n));
}

export function encode(fields: Field[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === "number" || typeof value === "bigint") {
      writer.tag(number, WireType.Varint).uint64(value);
    } else if (typeof value === "string") {
      writer.tag(number, WireType.LengthDelimited).string(value);
    } else if ("float" in value) {
      writer.tag(number, WireType.Bit32).float(value.float);
    } else {
      writer.tag(number, WireType.LengthDelimited);
      writer.bytes(Array.isArray(value) ? encode(value) : value);
    }
  }
  return writer.finish();
}

/** A decoded message. */
export class Message {
  readonly #fields: [number, number | Uint8Array][] = [];

  constructor(bytes: Uint8Array) {
    for (const reader = new BinaryReader(bytes); reader.pos < reader.len;) {
      const [number, type] = reader.tag();
      const isVarint = type === WireType.Varint;
      const isFloat = type === WireType.Bit32;
      const value = isVarint ? Number(reader.uint64()) : isFloat ? reader.float() : reader.bytes();
      this.#fields.push([number, value]);
    }
  }

  number(field: number): number | undefined {
    return this.#all(field)[0] as number | undefined;
  }

  bytes(field: number): Uint8Array | undefined {
    return this.#all(field)[0] as Uint8Array | undefined;
  }

  text(field: number): string | undefined {
    const bytes = this.bytes(field);
    return bytes && new TextDecoder().decode(bytes);
  }

  messages(field: number): Message[] {
    return this.#all(field).map((bytes) => new Message(bytes as Uint8Array));
  }

  #all(field: number): (number | Uint8Array)[] {
    return this.#fields.filter(([number]) => number === field).map(([, value]) => value);
  }
}
