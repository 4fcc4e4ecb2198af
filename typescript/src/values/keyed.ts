import { base64Encode } from "@bufbuild/protobuf/wire";
import { DELIMITED, type Input, tagOf, VARINT } from "../wire.js";
import {
  checkSize,
  type Codec,
  CompositeCodec,
  isAbsent,
  mergeNull,
  References,
  SKIPPED,
  type ValueOutput,
  wrongType,
} from "./codec.js";
import { ContentMap, contentOf, ContentSet } from "./content.js";
import { Heap, slotBytes } from "./heap.js";
import { bytes } from "./scalars.js";
import { SignedZeroMap, SignedZeroSet } from "./signed-zero.js";

const COMPLETE = 1;
const ENTRIES = 2;

const KEY = 1;
const VALUE = 2;
const REMOVED = 3;
const APPENDED = 4;
const PLACE = 5;

interface Entry {
  /** `SKIPPED` if this schema cannot hold it. The server's places count such an entry too. */
  readonly key: unknown;
  value: unknown;
}

interface Entries {
  /** In the server's order, by a primitive that stands for the key. */
  readonly byId: Map<unknown, Entry>;
  /** Whether a change has added keys with no places, so that the order is not the server's. */
  isUnsorted: boolean;
}

/** The ids of the entries in one message, each with its place from 1, or with 0. */
type Places = Map<unknown, number>;

type Keyed = Map<unknown, unknown> | Set<unknown>;

/** A map or, with no codec for values, a set. */
class KeyedCodec extends CompositeCodec<Entries, Keyed> {
  readonly #key: Codec;
  readonly #value: Codec | undefined;
  readonly #hasObjectKeys: boolean;

  constructor(key: Codec, value?: Codec) {
    super();
    this.#key = key;
    this.#value = value;
    this.#hasObjectKeys = key === bytes || (!key.isPlain && key.wireType === DELIMITED);
  }

  protected override empty(): Entries {
    return { byId: new Map(), isUnsorted: false };
  }

  protected override mergeParts(input: Input, end: number, entries: Entries): boolean {
    const { byId } = entries;
    const before = byId.size;
    const places: Places = new Map();
    let isComplete = false;
    while (input.hasMore(end)) {
      const tag = input.uint32();
      if (tag === tagOf(COMPLETE, VARINT)) {
        isComplete = input.bool();
      } else if (tag === tagOf(ENTRIES, DELIMITED)) {
        this.#mergeEntry(input, entries, places);
        checkSize(byId.size - before, input.env.limits);
      } else {
        input.skipField(tag);
      }
    }
    // A hash map that comes whole again must not seem to have changed, in whatever order it comes.
    const takesOrder = isComplete && (!entries.isUnsorted || byId.size > before);
    for (const id of isComplete ? byId.keys() : []) {
      if (!places.has(id)) {
        byId.delete(id);
      }
    }
    const placed = [...places].filter(([, place]) => place > 0);
    entries.isUnsorted &&= !takesOrder && placed.length === 0;
    rearrange(byId, takesOrder ? Array.from(places.keys(), (id) => [id, 0]) : placed);
    checkSize(byId.size, input.env.limits);
    return true;
  }

  protected override buildParts({ byId }: Entries, references: References): Keyed {
    const rows: Row[] = [];
    for (const entry of byId.values()) {
      if (entry.key === SKIPPED) {
        continue;
      }
      const absentBefore = references.absent;
      const key = this.#key.build(entry.key, references);
      const lacksActor = references.absent > absentBefore;
      const value = this.#value?.build(entry.value, references);
      if (key !== null || entry.key === null) {
        rows.push({ key, value, lacksActor });
      }
    }
    const distinct = rows.some((row) => row.lacksActor) ? this.#withoutTies(rows) : rows;
    const hasMinusZero = distinct.some((row) => Object.is(row.key, -0));
    if (this.#value === undefined) {
      const keys = distinct.map((row) => row.key);
      return new (this.#hasObjectKeys ? ContentSet : hasMinusZero ? SignedZeroSet : Set)(keys);
    }
    const pairs = distinct.map((row) => [row.key, row.value] as const);
    return new (this.#hasObjectKeys ? ContentMap : hasMinusZero ? SignedZeroMap : Map)(pairs);
  }

  protected override writeParts(output: ValueOutput, collection: unknown): void {
    const type = this.#value === undefined ? Set : Map;
    if (!(collection instanceof type)) {
      throw wrongType(collection, `a ${type.name}`);
    }
    checkSize(collection.size, output.limits);
    const rowBytes = slotBytes(this.#key) + (this.#value ? slotBytes(this.#value) : 0);
    output.heapBytes += Heap.MAP + collection.size * (Heap.ENTRY + rowBytes);
    output.numberField(COMPLETE, 1);
    for (const [key, value] of (collection as Keyed).entries()) {
      output.field(ENTRIES, DELIMITED).fork();
      if (!isAbsent(this.#key, key)) {
        output.valueField(KEY, this.#key, key);
      }
      if (this.#value !== undefined && !isAbsent(this.#value, value)) {
        output.valueField(VALUE, this.#value, value);
      }
      output.numberField(APPENDED, 1).join();
    }
  }

  #mergeEntry(input: Input, entries: Entries, places: Places): void {
    const { byId } = entries;
    const end = input.enter();
    const skippedBefore = input.skipped;
    let key: unknown = null;
    let keyStart = 0;
    let keyEnd = 0;
    let valueAt = 0;
    let place = 0;
    let isRemoved = false;
    let isAppended = false;
    while (input.hasMore(end)) {
      const tag = input.uint32();
      if (tag === tagOf(KEY, this.#key.wireType)) {
        keyStart = input.pos;
        key = this.#key.merge(input, null);
        keyEnd = input.pos;
      } else if (tag === tagOf(REMOVED, VARINT)) {
        isRemoved = input.bool();
      } else if (tag === tagOf(APPENDED, VARINT)) {
        isAppended = input.bool();
      } else if (tag === tagOf(PLACE, VARINT)) {
        place = input.uint32();
      } else {
        valueAt = this.#value && tag === tagOf(VALUE, this.#value.wireType) ? input.pos : valueAt;
        input.skipField(tag);
      }
    }
    key = input.skipped > skippedBefore ? SKIPPED : key;
    const id =
      key === SKIPPED
        ? `?${base64Encode(input.message.subarray(keyStart, keyEnd))}`
        : this.#idOf(key);
    const entry = byId.get(id) ?? { key, value: null };
    if (isRemoved) {
      byId.delete(id);
    } else if (places.has(id)) {
      // A newer server may tell two keys apart by a field that is unknown here.
      input.warnSkipped("a second entry with an equal key");
    } else {
      entries.isUnsorted ||= place === 0 && !byId.has(id);
      if (isAppended) {
        byId.delete(id);
      }
      byId.set(id, entry);
      places.set(id, place);
      this.#mergeValue(input, valueAt, entry);
      input.pos = end;
    }
  }

  #mergeValue(input: Input, at: number, entry: Entry): void {
    if (this.#value !== undefined && entry.key !== SKIPPED) {
      input.pos = at;
      const value =
        at === 0 ? mergeNull(input, this.#value) : this.#value.merge(input, entry.value);
      entry.value = value === SKIPPED ? entry.value : value;
    }
  }

  #idOf(key: unknown): unknown {
    // A Map would take -0 for 0, which Java tells apart.
    return this.#hasObjectKeys || Object.is(key, -0)
      ? contentOf(this.#key.build(key, new References((netId) => netId)))
      : key;
  }

  /** Of keys that are equal for want of an actor, a set keeps one. No value is right for a map's. */
  #withoutTies(rows: Row[]): Row[] {
    const ties = new Map<string, Row[]>();
    for (const row of rows) {
      const content = contentOf(row.key);
      const tie = ties.get(content) ?? [];
      ties.set(content, tie);
      tie.push(row);
    }
    const kept = new Set(
      [...ties.values()].map((tie) =>
        tie.length === 1 || this.#value === undefined ? tie[0] : tie.find((row) => !row.lacksActor),
      ),
    );
    return rows.filter((row) => kept.has(row));
  }
}

/** Moves some entries, in this order, to their places. The others keep their order around them. */
function rearrange(byId: Map<unknown, Entry>, placed: [id: unknown, place: number][]): void {
  if (placed.length === 0) {
    return;
  }
  const all = new Map(byId);
  const moved = new Set(placed.map(([id]) => id));
  const others = [...all.keys()].filter((id) => !moved.has(id));
  const order: unknown[] = [];
  let next = 0;
  for (const [id, place] of placed) {
    while (order.length < place - 1 && next < others.length) {
      order.push(others[next++]);
    }
    order.push(id);
  }
  byId.clear();
  for (const id of order.concat(others.slice(next))) {
    const entry = all.get(id);
    if (entry !== undefined) {
      byId.set(id, entry);
    }
  }
}

interface Row {
  readonly key: unknown;
  readonly value: unknown;
  readonly lacksActor: boolean;
}

export function set(element: Codec): Codec {
  return new KeyedCodec(element);
}

export function map(key: Codec, value: Codec): Codec {
  return new KeyedCodec(key, value);
}
