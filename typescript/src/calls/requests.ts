import type { Environment } from "../environment.js";
import { oneLine, ReplicationError, TimeoutError } from "../errors.js";
import { type Call, CallKind } from "../net/frame.js";

const MAX_WAITING = 1 << 16;

interface Waiting {
  readonly name: string;
  readonly deadline: number;
  /** Decodes the answer, and returns what resolves the promise. */
  readonly succeed: (answer: Call) => () => void;
  readonly reject: (error: Error) => void;
}

/** The calls that wait for the server's answer. */
export class Requests {
  readonly #env: Environment;
  /** Oldest first, which is also the order of their deadlines. */
  readonly #waiting = new Map<number, Waiting>();
  #last = 0;
  #closeReason: string | undefined;

  constructor(env: Environment) {
    this.#env = env;
  }

  /** `send` is given the request's number. What it throws is the caller's mistake, and passes. */
  add<T>(
    name: string,
    decode: (answer: Call) => () => T,
    send: (request: number) => void,
  ): Promise<T> {
    if (this.#waiting.size >= MAX_WAITING) {
      return Promise.reject(failure(name, `${MAX_WAITING} calls already wait`));
    }
    const request = (this.#last = (this.#last % (2 ** 31 - 1)) + 1);
    send(request);
    return new Promise((resolve, reject) => {
      const deadline = this.#env.now() + this.#env.limits.callTimeoutMillis;
      const succeed = (answer: Call) => {
        const build = decode(answer);
        return () => resolve(build());
      };
      this.#waiting.set(request, { name, deadline, succeed, reject });
      if (this.#closeReason !== undefined) {
        this.close(this.#closeReason);
      }
    });
  }

  /** Decodes a result or a failure, and returns what delivers it. A late one is dropped. */
  read(answer: Call): () => void {
    const call = this.#waiting.get(answer.request);
    const resolve = answer.kind === CallKind.RESULT ? call?.succeed(answer) : undefined;
    return () => {
      this.#waiting.delete(answer.request);
      if (resolve !== undefined) {
        resolve();
      } else {
        call?.reject(failure(call.name, oneLine(answer.text)));
      }
    };
  }

  expire(): void {
    for (const [request, { name, deadline, reject }] of this.#waiting) {
      if (deadline >= this.#env.now()) {
        return;
      }
      const limit = `${this.#env.limits.callTimeoutMillis} ms (Limits.callTimeoutMillis)`;
      this.#waiting.delete(request);
      reject(new TimeoutError(`${name} had no answer within ${limit}`));
    }
  }

  /** Fails all that wait, and any later one. */
  close(reason: string): void {
    this.#closeReason = reason;
    for (const { name, reject } of this.#waiting.values()) {
      reject(failure(name, `the connection closed: ${reason}`));
    }
    this.#waiting.clear();
  }
}

export function failure(name: string, why: string): ReplicationError {
  return new ReplicationError(`${name} failed: ${why}`);
}
