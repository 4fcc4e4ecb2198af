// Java tells a key of -0 from one of 0, and JavaScript's own Map and Set store both as 0.

const MINUS_ZERO = Symbol("-0");

const hide = (key: unknown) => (Object.is(key, -0) ? MINUS_ZERO : key);
const show = (key: unknown) => (key === MINUS_ZERO ? -0 : key);

type Pair = [unknown, unknown];

export class SignedZeroMap extends Map<unknown, unknown> {
  override set(key: unknown, value: unknown): this {
    return super.set(hide(key), value);
  }

  override get(key: unknown): unknown {
    return super.get(hide(key));
  }

  override has(key: unknown): boolean {
    return super.has(hide(key));
  }

  override keys(): MapIterator<unknown> {
    return Array.from(super.keys(), show).values();
  }

  override entries(): MapIterator<Pair> {
    return Array.from(super.entries(), ([key, value]): Pair => [show(key), value]).values();
  }

  override [Symbol.iterator](): MapIterator<Pair> {
    return this.entries();
  }

  override forEach(
    action: (value: unknown, key: unknown, map: this) => void,
    self?: unknown,
  ): void {
    super.forEach((value, key) => action.call(self, value, show(key), this));
  }
}

export class SignedZeroSet extends Set {
  override add(key: unknown): this {
    return super.add(hide(key));
  }

  override has(key: unknown): boolean {
    return super.has(hide(key));
  }

  override values(): SetIterator<unknown> {
    return Array.from(super.values(), show).values();
  }

  override keys(): SetIterator<unknown> {
    return this.values();
  }

  override entries(): SetIterator<Pair> {
    return Array.from(this.values(), (key): Pair => [key, key]).values();
  }

  override [Symbol.iterator](): SetIterator<unknown> {
    return this.values();
  }

  override forEach(action: (key: unknown, same: unknown, set: this) => void, self?: unknown): void {
    super.forEach((key) => action.call(self, show(key), show(key), this));
  }
}
