import { messageOf } from "../errors.js";
import { DELIMITED, type Input, tagOf } from "../wire.js";
import {
  type Class,
  type Codec,
  type Composite,
  CompositeCodec,
  isAbsent,
  mergeNull,
  type References,
  skip,
  SKIPPED,
  type ValueOutput,
  wrongType,
} from "./codec.js";
import { Heap, slotBytes } from "./heap.js";

/** The field in which a message lists its fields that have become null. */
export const NULL_FIELDS = 2047;

/** The member that holds what a subclass adds. No Java field can have this name. */
const SUBCLASS = "class";

/** A property, a struct's field or an argument, as generated code lists it. */
export type Member = readonly [number: number, name: string, codec: Codec];

export type Values = Record<string, unknown>;

interface Field {
  readonly index: number;
  readonly number: number;
  readonly name: string;
  readonly codec: Codec;
}

/** Asked late, since a struct may hold itself. */
function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** A record, a struct class, what a subclass adds to one, or the values of a call. */
export class StructCodec extends CompositeCodec<unknown[], Values> {
  readonly name: string;
  readonly type: Class;
  readonly #isAbstract: boolean;
  readonly #fields: () => Field[];
  readonly #byNumber: () => Map<number, Field>;

  constructor(name: string, type: Class, isAbstract: boolean, members: () => readonly Member[]) {
    super();
    this.name = name;
    this.type = type;
    this.#isAbstract = isAbstract;
    this.#fields = lazily(() =>
      members().map(([number, name, codec], index) => ({ index, number, name, codec })),
    );
    this.#byNumber = lazily(() => new Map(this.#fields().map((field) => [field.number, field])));
  }

  protected override empty(): unknown[] {
    return this.#fields().map((field) => field.codec.zero);
  }

  protected override mergeParts(input: Input, end: number, parts: unknown[]): boolean {
    const byNumber = this.#byNumber();
    while (input.hasMore(end)) {
      const tag = input.uint32();
      const field = byNumber.get(tag >>> 3);
      if (field !== undefined && (tag & 7) === field.codec.wireType) {
        const value = field.codec.merge(input, parts[field.index]);
        if (value !== SKIPPED || field.name === SUBCLASS) {
          // A subclass that this schema lacks arrives as its parent.
          parts[field.index] = value === SKIPPED ? null : value;
        }
      } else if (tag >>> 3 === NULL_FIELDS) {
        const numbers: number[] = [];
        input.numbers(tag, numbers);
        for (const number of numbers) {
          const nulled = byNumber.get(number);
          if (nulled !== undefined && mergeNull(input, nulled.codec) === null) {
            parts[nulled.index] = null;
          }
        }
      } else {
        input.warnSkipped(`field ${tag >>> 3} of ${this.name}`);
        input.skipField(tag);
      }
    }
    return true;
  }

  protected override buildParts(parts: unknown[], references: References): Values | null {
    const fields = this.#fields();
    const value = this.#subclassIn(parts, references) ?? this.#create();
    for (const { index, name, codec } of fields) {
      if (value !== null && name !== SUBCLASS) {
        value[name] = codec.build(parts[index], references);
      }
    }
    return value;
  }

  override writeParts(output: ValueOutput, value: unknown): void {
    if (typeof value !== "object" || value === null) {
      throw wrongType(value, `an object of ${this.name}`);
    }
    const subclass = this.#subclasses()?.codec.caseOf(value);
    if (this.#isAbstract && subclass === undefined) {
      throw wrongType(value, `an instance of a subclass of ${this.name}`);
    }
    output.heapBytes += Heap.ROWS;
    for (const { number, name, codec } of this.#fields()) {
      output.heapBytes += slotBytes(codec);
      const part = name === SUBCLASS ? subclass && value : (value as Values)[name];
      try {
        if (isAbsent(codec, part)) {
          output.numberField(NULL_FIELDS, number);
        } else {
          output.valueField(number, codec, part);
        }
      } catch (cause) {
        // The innermost field says most, and a struct that holds itself would repeat.
        throw cause instanceof FieldError
          ? cause
          : new FieldError(`cannot send ${this.name}.${name}: ${messageOf(cause)}`, { cause });
      }
    }
  }

  /** Reads a message that has no length before it, and shares nothing with any other. */
  read(input: Input, end: number): (references: References) => Values | null {
    const parts = this.empty();
    this.mergeParts(input, end, parts);
    return (references) => this.buildParts(parts, references);
  }

  #subclasses(): (Field & { codec: UnionCodec }) | undefined {
    return this.#fields().find((field) => field.name === SUBCLASS) as never;
  }

  /** A new object of the subclass, with the fields that it adds. */
  #subclassIn(parts: unknown[], references: References): Values | null {
    const field = this.#subclasses();
    const union = field && (parts[field.index] as Composite<Choice, unknown> | null);
    const { codec, stored } = union?.parts ?? {};
    return codec?.buildParts((stored as Composite<unknown[], Values>).parts, references) ?? null;
  }

  #create(): Values | null {
    return this.#isAbstract ? null : new (this.type as new () => Values)();
  }
}

class FieldError extends TypeError {}

interface Choice {
  codec?: StructCodec;
  stored?: unknown;
}

type Case = readonly [number: number, codec: StructCodec];

/** A sealed type, or the direct subclasses of a struct. */
export class UnionCodec extends CompositeCodec<Choice, Values> {
  readonly #name: string;
  readonly #cases: () => readonly Case[];

  constructor(name: string, cases: () => readonly Case[]) {
    super();
    this.#name = name;
    this.#cases = lazily(cases);
  }

  caseOf(value: unknown): Case | undefined {
    const fitting = this.#cases().filter(([, codec]) => value instanceof codec.type);
    // One case of a sealed type may extend another.
    return fitting.find(
      ([, { type }]) => !fitting.some(([, it]) => it.type.prototype instanceof type),
    );
  }

  protected override empty(): Choice {
    return {};
  }

  protected override mergeParts(input: Input, end: number, choice: Choice): boolean {
    let isKnown = false;
    while (input.hasMore(end)) {
      const tag = input.uint32();
      const codec = this.#cases().find(([number]) => tagOf(number, DELIMITED) === tag)?.[1];
      if (codec === undefined) {
        skip(input, `case ${tag >>> 3} of ${this.#name}`);
        input.skipField(tag);
      } else {
        choice.stored = codec.merge(input, codec === choice.codec ? choice.stored : null);
        choice.codec = codec;
        isKnown = true;
      }
    }
    return isKnown;
  }

  protected override buildParts({ codec, stored }: Choice, references: References): Values | null {
    return codec?.build(stored, references) ?? null;
  }

  protected override writeParts(output: ValueOutput, value: unknown): void {
    const chosen = this.caseOf(value);
    if (chosen === undefined) {
      throw wrongType(value, `an instance of a case of ${this.#name}`);
    }
    output.heapBytes += Heap.ROWS + this.#cases().length * slotBytes(this);
    output.valueField(...chosen, value);
  }
}

export function struct(name: string, type: Class, members: () => readonly Member[]): StructCodec {
  return new StructCodec(name, type, false, members);
}

export function abstractStruct(
  name: string,
  type: Class,
  members: () => readonly Member[],
): StructCodec {
  return new StructCodec(name, type, true, members);
}

export function union(name: string, cases: () => readonly Case[]): UnionCodec {
  return new UnionCodec(name, cases);
}
