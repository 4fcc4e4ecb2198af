const serials = new WeakMap<object, number>();
const actors = new WeakSet();
let lastSerial = 0;

/** Marks the prototype of a class whose objects, like actors in Java, equal only themselves. */
export function compareByIdentity(prototype: object): void {
  actors.add(prototype);
}

function serialOf(object: object): number {
  if (!serials.has(object)) {
    serials.set(object, ++lastSerial);
  }
  return serials.get(object) ?? 0;
}

/** A text that is equal for two built values just if Java would take them for one key. */
export function contentOf(value: unknown): string {
  if (typeof value === "string") {
    // Not JSON, whose escapes would double at each level of a nested key.
    return `${value.length}"${value}`;
  } else if (typeof value === "function") {
    return `#${serialOf(value)}`;
  } else if (typeof value !== "object" || value === null) {
    return Object.is(value, -0) ? "-0" : String(value);
  } else if (Array.isArray(value) || value instanceof Uint8Array) {
    return `[${Array.from(value, contentOf).join()}]`;
  } else if (value instanceof Set || value instanceof Map) {
    return `{${Array.from<unknown, string>(value, contentOf).sort().join()}}`;
  } else if (actors.has(Object.getPrototypeOf(value) as object)) {
    return `#${serialOf(value)}`;
  }
  const fields = Object.entries(value).map(([name, part]) => `${name}:${contentOf(part)}`);
  return `${serialOf(value.constructor)}(${fields.sort().join()})`;
}

/** Whether two built values are equal at every depth, and in the same order. */
export function hasSameContent(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) {
    return true;
  } else if (typeof one !== "object" || typeof other !== "object" || !one || !other) {
    return false;
  }
  const prototype = Object.getPrototypeOf(one) as object;
  if (prototype !== Object.getPrototypeOf(other) || actors.has(prototype)) {
    return false;
  }
  const parts = partsOf(one);
  const others = partsOf(other);
  return (
    parts.length === others.length && parts.every((part, at) => hasSameContent(part, others[at]))
  );
}

function partsOf(value: object): unknown[] {
  if (Array.isArray(value)) {
    return value;
  }
  return Symbol.iterator in value ? [...(value as Iterable<unknown>)] : Object.values(value);
}

/** Finds a collection's own key for one of equal content. The first search builds the index. */
function indexOf(keys: () => Iterable<unknown>): (key: unknown) => unknown {
  let index: Map<string, unknown> | undefined;
  return (key) => {
    index ??= new Map(Array.from(keys(), (own) => [contentOf(own), own]));
    return index.get(contentOf(key)) ?? key;
  };
}

/** A map whose keys are structs or collections, and are found by content as in Java. */
export class ContentMap extends Map<unknown, unknown> {
  readonly #own = indexOf(() => this.keys());

  override get(key: unknown): unknown {
    return super.get(super.has(key) ? key : this.#own(key));
  }

  override has(key: unknown): boolean {
    return super.has(key) || super.has(this.#own(key));
  }
}

/** The same for a set. */
export class ContentSet extends Set {
  readonly #own = indexOf(() => this);

  override has(key: unknown): boolean {
    return super.has(key) || super.has(this.#own(key));
  }
}
