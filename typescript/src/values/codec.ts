import type { Limits } from "../limits.js";
import { DELIMITED, type Input, Output } from "../wire.js";
import { hasSameContent } from "./content.js";

/** A generated class, which may be abstract. */
export type Class<T extends object = object> = abstract new (...values: never[]) => T;

/** What {@link Codec.merge} gives for a value that this schema cannot hold. */
export const SKIPPED = Symbol("skipped");

/**
 * Reads and writes one type. A value has two forms: it is *stored* as the changes have left it,
 * with NetIds for references, and *built* from that for the game. So the game cannot spoil what
 * the next change is merged into, and a reference can fill in later.
 */
export interface Codec {
  readonly wireType: number;
  /** The value before any has come. It is null unless the type is a Java primitive. */
  readonly zero: unknown;
  /** Whether both forms are one, and a value replaces the last. */
  readonly isPlain: boolean;
  /** Reads a change, and returns the stored value. */
  merge(input: Input, stored: unknown): unknown;
  build(stored: unknown, references: References): unknown;
  /** Writes the whole of a value that is not null. */
  write(output: ValueOutput, value: unknown): void;
}

/** Finds the actors for the NetIds in a value, and notes which were asked for. */
export class References {
  readonly netIds: number[] = [];
  /** How many of them were not there. */
  absent = 0;
  readonly #find: (netId: number, types: readonly Class[]) => unknown;

  constructor(find: (netId: number, types: readonly Class[]) => unknown) {
    this.#find = find;
  }

  resolve(netId: number, types: readonly Class[]): unknown {
    const actor = this.#find(netId, types);
    this.netIds.push(netId);
    this.absent += actor === null ? 1 : 0;
    return actor;
  }
}

/** A writer for the game's values. */
export class ValueOutput extends Output {
  readonly limits: Limits;
  readonly netIdOf: (actor: object) => number;
  depth = 0;
  /** What the values take of the server's heap, once it has decoded them. */
  heapBytes = 0;

  constructor(limits: Limits, netIdOf: (actor: object) => number) {
    super();
    this.limits = limits;
    this.netIdOf = netIdOf;
  }

  valueField(number: number, codec: Codec, value: unknown): void {
    codec.write(this.field(number, codec.wireType), value);
  }
}

/** Whether a value is sent as null. For a primitive it is not, so that its codec refuses it. */
export function isAbsent(codec: Codec, value: unknown): boolean {
  return codec.zero === null && (value === null || value === undefined);
}

export function wrongType(value: unknown, wanted: string): TypeError {
  const given = typeof value === "number" || value === null ? String(value) : typeof value;
  return new TypeError(`${given} is not ${wanted}`);
}

/** The stored form of a struct, a union or a collection. */
export class Composite<Parts, Built> {
  parts: Parts;
  built: Built | null = null;
  /** False after a change, and for as long as it holds references, whose actors come and go. */
  isCurrent = false;

  constructor(parts: Parts) {
    this.parts = parts;
  }
}

/** A value with parts. It is built anew when one of them has changed, and only then. */
export abstract class CompositeCodec<Parts, Built> implements Codec {
  readonly wireType = DELIMITED;
  readonly zero = null;
  readonly isPlain = false;

  protected abstract empty(): Parts;
  /** Returns false if the message holds nothing that this schema knows. */
  protected abstract mergeParts(input: Input, end: number, parts: Parts): boolean;
  protected abstract buildParts(parts: Parts, references: References): Built | null;
  protected abstract writeParts(output: ValueOutput, value: unknown): void;

  merge(input: Input, stored: unknown): unknown {
    const value = (stored ?? new Composite(this.empty())) as Composite<Parts, Built>;
    const end = input.descend();
    const isKnown = this.mergeParts(input, end, value.parts);
    input.pos = end;
    input.ascend();
    value.isCurrent = false;
    return isKnown ? value : SKIPPED;
  }

  build(stored: unknown, references: References): Built | null {
    const value = stored as Composite<Parts, Built> | null;
    if (value !== null && !value.isCurrent) {
      const before = references.netIds.length;
      const built = this.buildParts(value.parts, references);
      if (!hasSameContent(value.built, built)) {
        value.built = built;
      }
      value.isCurrent = references.netIds.length === before;
    }
    return value === null ? null : value.built;
  }

  write(output: ValueOutput, value: unknown): void {
    const { maxNesting } = output.limits;
    if (++output.depth > maxNesting) {
      throw new RangeError(
        `it holds itself, or nests deeper than ${maxNesting} (Limits.maxNesting)`,
      );
    }
    this.writeParts(output.fork(), value);
    output.join().depth--;
  }
}

export function checkSize(size: number, { maxCollectionSize }: Limits): void {
  if (size > maxCollectionSize) {
    throw new RangeError(
      `${size} entries are past ${maxCollectionSize} (Limits.maxCollectionSize)`,
    );
  }
}

/** The stored value after a null has come. A server that has boxed a primitive may send one. */
export function mergeNull(input: Input, codec: Codec): unknown {
  return codec.zero === null ? null : skip(input, "null for a primitive");
}

export function skip(input: Input, what: string): typeof SKIPPED {
  input.skipped++;
  input.warnSkipped(what);
  return SKIPPED;
}
