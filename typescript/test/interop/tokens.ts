import assert from "node:assert";

/** Gives an actor's name, and undefined for any other object. */
export type ActorIds = (object: object) => number | string | undefined;

/**
 * Writes a value as words such as `list:2 bigint:7 null`, by looking at it alone, so that none of
 * the library's own code has a part in the comparison.
 */
export function tokensOf(value: unknown, ids: ActorIds): string {
  if (typeof value === "string") {
    return `string:${Buffer.from(value, "utf16le").toString("hex")}`;
  } else if (typeof value !== "object") {
    // eslint-disable-next-line @typescript-eslint/no-base-to-string -- it is no object
    return `${typeof value}:${Object.is(value, -0) ? "-0" : String(value)}`;
  } else if (value === null) {
    return "null";
  } else if (value instanceof Uint8Array) {
    return `bytes:${Buffer.from(value).toString("hex")}`;
  } else if (Array.isArray(value)) {
    return group("list", value.length, value, ids);
  } else if (value instanceof Set || value instanceof Map) {
    for (const key of value.keys()) {
      assert(value.has(copyOf(key, ids)), "an equal key is not found");
    }
    const isSet = value instanceof Set;
    return group(isSet ? "set" : "map", value.size, isSet ? [...value] : [...value].flat(), ids);
  }
  const id = ids(value);
  return id === undefined ? fieldsOf(value, ids) : `actor:${id}`;
}

/** A struct, or an actor's own properties. */
export function fieldsOf(object: object, ids: ActorIds): string {
  const fields = Object.entries(object).map(([name, part]) => `${name} ${tokensOf(part, ids)}`);
  return [`class:${object.constructor.name}`, `fields:${fields.length}`, ...fields].join(" ");
}

function group(kind: string, size: number, parts: unknown[], ids: ActorIds): string {
  return [`${kind}:${size}`, ...parts.map((part) => tokensOf(part, ids))].join(" ");
}

function copyOf(key: unknown, ids: ActorIds): unknown {
  if (Array.isArray(key)) {
    return key.map((part) => copyOf(part, ids));
  } else if (typeof key !== "object" || key === null || ids(key) !== undefined) {
    return key;
  }
  const fields = Object.entries(key).map(([name, part]) => [name, copyOf(part, ids)] as const);
  return Object.assign(new (key.constructor as new () => object)(), Object.fromEntries(fields));
}
