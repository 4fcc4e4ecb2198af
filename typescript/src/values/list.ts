import { DELIMITED, type Input, tagOf, VARINT } from "../wire.js";
import {
  checkSize,
  type Codec,
  CompositeCodec,
  isAbsent,
  mergeNull,
  type References,
  SKIPPED,
  type ValueOutput,
  wrongType,
} from "./codec.js";
import { Heap, slotBytes } from "./heap.js";

const SIZE = 1;
const COMPLETE = 2;
const INDEXES = 3;
const VALUES = 4;
const NULLS = 5;

/** A Java array, list or queue. */
class ListCodec extends CompositeCodec<unknown[], unknown[]> {
  readonly #element: Codec;

  constructor(element: Codec) {
    super();
    this.#element = element;
  }

  protected override empty(): unknown[] {
    return [];
  }

  protected override mergeParts(input: Input, end: number, list: unknown[]): boolean {
    const start = input.pos;
    const indexes: number[] = [];
    const nulls: number[] = [];
    let size = 0;
    let isComplete = false;
    while (input.hasMore(end)) {
      const tag = input.uint32();
      if (tag === tagOf(SIZE, VARINT)) {
        size = input.uint32();
      } else if (tag === tagOf(COMPLETE, VARINT)) {
        isComplete = input.bool();
      } else if (tag >>> 3 === INDEXES || tag >>> 3 === NULLS) {
        input.numbers(tag, tag >>> 3 === NULLS ? nulls : indexes);
      } else {
        input.skipField(tag);
      }
    }
    this.#resize(list, size, end - start, input);
    if (indexes.some((slot) => slot >= size) || nulls.some((slot) => slot >= size)) {
      throw new Error("a list has a slot past its size");
    }
    for (const slot of nulls) {
      list[slot] = mergeNull(input, this.#element) === null ? null : list[slot];
    }
    input.pos = start;
    this.#mergeValues(input, end, list, isComplete ? slotsBut(nulls, size) : indexes);
    return true;
  }

  protected override buildParts(list: unknown[], references: References): unknown[] {
    const element = this.#element;
    return element.isPlain ? list.slice() : list.map((each) => element.build(each, references));
  }

  protected override writeParts(output: ValueOutput, list: unknown): void {
    if (!Array.isArray(list)) {
      throw wrongType(list, "an array");
    }
    checkSize(list.length, output.limits);
    output.numberField(SIZE, list.length).numberField(COMPLETE, 1);
    const element = this.#element;
    output.heapBytes += Heap.ROWS + list.length * slotBytes(element);
    const isPacked = element.wireType !== DELIMITED;
    const nulls: number[] = [];
    if (isPacked) {
      output.field(VALUES, DELIMITED).fork();
    }
    for (const [slot, value] of list.entries()) {
      if (isAbsent(element, value)) {
        nulls.push(slot);
      } else {
        element.write(isPacked ? output : output.field(VALUES, DELIMITED), value);
      }
    }
    if (isPacked) {
      output.join();
    }
    nulls.forEach((slot) => output.field(NULLS, VARINT).uint32(slot));
  }

  /** Every new slot takes at least a byte, so a claimed size alone allocates nothing. */
  #resize(list: unknown[], size: number, messageBytes: number, input: Input): void {
    checkSize(size, input.env.limits);
    if (size - list.length > messageBytes) {
      throw new Error("a list grows by more slots than were sent");
    }
    while (list.length < size) {
      list.push(this.#element.zero);
    }
    list.length = size;
  }

  #mergeValues(input: Input, end: number, list: unknown[], slots: number[]): void {
    const element = this.#element;
    let count = 0;
    const mergeNext = () => {
      const slot = slots[count++];
      if (slot === undefined) {
        throw new Error("a list has more values than slots");
      }
      const value = element.merge(input, list[slot]);
      list[slot] = value === SKIPPED ? list[slot] : value;
    };
    while (input.hasMore(end)) {
      const tag = input.uint32();
      if (tag === tagOf(VALUES, element.wireType)) {
        mergeNext();
      } else if (tag === tagOf(VALUES, DELIMITED)) {
        for (const packedEnd = input.enter(); input.hasMore(packedEnd);) {
          mergeNext();
        }
      } else {
        input.skipField(tag);
      }
    }
    if (count < slots.length) {
      throw new Error("a list has fewer values than slots");
    }
  }
}

function slotsBut(nulls: number[], size: number): number[] {
  const left = new Set(nulls);
  const slots: number[] = [];
  for (let slot = 0; slot < size; slot++) {
    if (!left.has(slot)) {
      slots.push(slot);
    }
  }
  return slots;
}

export function list(element: Codec): Codec {
  return new ListCodec(element);
}
