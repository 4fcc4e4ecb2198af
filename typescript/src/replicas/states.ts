import type { Layouts, Property } from "../schema/layout.js";
import { mergeNull, SKIPPED } from "../values/codec.js";
import { bytes } from "../values/scalars.js";
import { NULL_FIELDS } from "../values/struct.js";
import { DELIMITED, type Input, tagOf, VARINT } from "../wire.js";
import { LOAN_CHANNEL, PRIVATE_CHANNEL, type Replica } from "./replica.js";
import type { Replicas } from "./replicas.js";

const NET_ID_TAG = tagOf(1, VARINT);
const STATE_TAG = tagOf(2, DELIMITED);

/** Merges a `GameChannelData`, which has the states of a channel's actors layer by layer. */
export function mergeStates(
  input: Input,
  channel: number,
  layouts: Layouts,
  replicas: Replicas,
): void {
  const forOwner = channel === PRIVATE_CHANNEL || channel === LOAN_CHANNEL;
  const merger = new StateMerger(input, forOwner, layouts, replicas);
  for (const end = input.enter(); input.hasMore(end);) {
    const tag = input.uint32();
    if ((tag & 7) === DELIMITED) {
      merger.mergeEntry(tag >>> 3);
    } else {
      input.skipField(tag);
    }
  }
}

class StateMerger {
  readonly #input: Input;
  readonly #forOwner: boolean;
  readonly #layouts: Layouts;
  readonly #replicas: Replicas;
  /** The number of the class that declares the current layer, and its fixed NetId or 0. */
  #layer = -1;
  #fixedNetId = 0;

  constructor(input: Input, forOwner: boolean, layouts: Layouts, replicas: Replicas) {
    this.#input = input;
    this.#forOwner = forOwner;
    this.#layouts = layouts;
    this.#replicas = replicas;
  }

  /** An entry of a map by NetId or, for a class with a fixed one, the bare state. */
  mergeEntry(layer: number): void {
    const input = this.#input;
    if (layer !== this.#layer) {
      const { theirs } = this.#layouts;
      this.#layer = layer;
      this.#fixedNetId = theirs.classes.has(layer) ? theirs.netIdOf(layer) : 0;
    }
    if (this.#fixedNetId !== 0) {
      this.#mergeState(this.#fixedNetId);
      return;
    }
    const end = input.enter();
    let netId = 0;
    let stateBeforeKey = 0;
    while (input.hasMore(end)) {
      const tag = input.uint32();
      if (tag === NET_ID_TAG) {
        netId = input.uint32();
      } else if (tag === STATE_TAG && netId !== 0) {
        this.#mergeState(netId);
      } else {
        stateBeforeKey = tag === STATE_TAG ? input.pos : stateBeforeKey;
        input.skipField(tag);
      }
    }
    if (stateBeforeKey !== 0) {
      input.pos = stateBeforeKey;
      this.#mergeState(netId);
      input.pos = end;
    }
  }

  #mergeState(netId: number): void {
    const input = this.#input;
    const end = input.enter();
    const replica = this.#replicas.present.get(netId);
    const properties = replica?.layout.layers[this.#layer];
    if (replica === undefined || properties === undefined) {
      if (!this.#layouts.schema.classes.has(this.#layer)) {
        input.warnSkipped(`the properties of ${this.#layerName()}`);
      }
      input.pos = end;
      return;
    }
    while (input.hasMore(end)) {
      const tag = input.uint32();
      const property = properties[tag >>> 3];
      if (property?.tag === tag) {
        this.#store(
          replica,
          property,
          property.codec.merge(input, this.#stored(replica, property)),
        );
      } else if (tag >>> 3 === NULL_FIELDS) {
        this.#mergeNulls(tag, replica, properties);
      } else {
        this.#warnOfProperty(tag >>> 3);
        input.skipField(tag);
      }
    }
  }

  #mergeNulls(tag: number, replica: Replica, properties: readonly (Property | undefined)[]): void {
    const numbers: number[] = [];
    this.#input.numbers(tag, numbers);
    for (const number of numbers) {
      const property = properties[number];
      if (property === undefined) {
        this.#warnOfProperty(number);
      } else {
        this.#store(replica, property, mergeNull(this.#input, property.codec));
      }
    }
  }

  #stored(replica: Replica, property: Property): unknown {
    if (property.isDirect) {
      // No other plain value depends on the last.
      return property.codec === bytes ? replica.actor[property.name] : null;
    }
    return replica.stored[replica.slotOf(property, this.#forOwner)];
  }

  #store(replica: Replica, property: Property, value: unknown): void {
    if (value === SKIPPED) {
      return;
    } else if (property.isDirect) {
      this.#replicas.set(replica, property, value);
    } else {
      replica.stored[replica.slotOf(property, this.#forOwner)] = value;
      this.#replicas.markStale(replica, property);
    }
  }

  #layerName(): string {
    return this.#layouts.theirs.classes.get(this.#layer)?.name ?? `class ${this.#layer}`;
  }

  #warnOfProperty(number: number): void {
    const name = this.#layouts.theirs.classes.get(this.#layer)?.properties.get(number)?.name;
    this.#input.warnSkipped(`the property ${this.#layerName()}.${name ?? number}`);
  }
}
