// What a Java server charges a client for decoded values, in bytes of its heap.
import { FIXED64 } from "../wire.js";
import type { Codec } from "./codec.js";

export const Heap = {
  BOX: 24,
  ARRAY: 24,
  REFERENCE: 160,
  ROWS: 144,
  MAP: 320,
  ENTRY: 232,
} as const;

/** The room for one field or element, without what it holds. */
export function slotBytes({ zero, wireType }: Codec): number {
  return zero === 0n || (zero === 0 && wireType === FIXED64) ? 20 : 12;
}
