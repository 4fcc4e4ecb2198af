import { messageOf, oneLine, ReplicationError } from "./errors.js";
import type { Limits } from "./limits.js";

const MAX_WARNINGS = 1000;

/** What every part of a world shares: its limits, its clock, and the ways to report trouble. */
export class Environment {
  readonly limits: Limits;
  /** In milliseconds. */
  readonly now: () => number;
  readonly onError: ((error: ReplicationError) => void)[] = [];
  readonly onWarning: ((warning: string) => void)[] = [];
  isClosed = false;
  readonly #warned = new Set<string>();

  constructor(limits: Limits, clock: () => number) {
    const start = clock();
    this.limits = limits;
    this.now = () => clock() - start;
  }

  /** Reports each distinct text once. */
  warn(text: string): void {
    if (this.#warned.size < MAX_WARNINGS && !this.#warned.has(text)) {
      this.#warned.add(text);
      if (this.onWarning.length === 0) {
        console.warn("%s", `Statecast: ${oneLine(text)}`);
      }
      this.runAll("onWarning", this.onWarning, oneLine(text));
    }
  }

  /** Runs the game's code, so that what it throws, also after an `await`, stops nothing else. */
  run<A extends unknown[]>(name: string, callback: (...values: A) => unknown, ...values: A): void {
    try {
      const outcome = this.isClosed ? undefined : callback(...values);
      if (outcome instanceof Promise) {
        outcome.catch((cause: unknown) => this.report(name, cause));
      }
    } catch (cause) {
      this.report(name, cause);
    }
  }

  runAll<A extends unknown[]>(
    name: string,
    callbacks: readonly ((...values: A) => void)[],
    ...values: A
  ): void {
    for (const callback of [...callbacks]) {
      this.run(name, callback, ...values);
    }
  }

  /** In a task of its own, where what is thrown counts as uncaught and cuts no frame short. */
  report(name: string, cause: unknown): void {
    const error = new ReplicationError(oneLine(`${name} failed: ${messageOf(cause)}`), { cause });
    queueMicrotask(() => {
      if (this.onError.length === 0) {
        throw error;
      }
      this.onError.forEach((callback) => callback(error));
    });
  }
}
