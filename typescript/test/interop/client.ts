// A client that runs the scripts which a JUnit test sends it. Its arguments are the URL of a
// compiled schema, and "bridge" or "sockets".
import { inspect } from "node:util";
import { compileFunction } from "node:vm";
import { type Class, World, type WorldSchema } from "@statecast/client";
import { RoomClient } from "@statecast/client/rooms";
import { Bridge } from "./bridge.js";
import { serve } from "./serve.js";
import { fieldsOf } from "./tokens.js";
import { ChangeWatcher } from "./watcher.js";

const [schemaUrl = "", mode] = process.argv.slice(2);
const game = (await import(schemaUrl)) as { GameSchema: WorldSchema };
const bridge = mode === "bridge" ? new Bridge() : undefined;
const world = new World(game.GameSchema, bridge);
const notes: string[] = [];
const warnings: string[] = [];
const errors: Error[] = [];
let hearError: (error: Error) => unknown = (error) => errors.push(error);
world.onWarning((warning) => warnings.push(warning));
world.onError((error) => hearError(error));

/** Each replica that has gone, by its NetId and how many of that NetId have gone, as in "7.1". */
const gone = new Map<object, string>();
const lives = new Map<number, number>();
world.onDespawn(Object as Class, (actor) => {
  const netId = world.netId(actor);
  const life = (lives.get(netId) ?? 0) + 1;
  lives.set(netId, life);
  gone.set(actor, `${netId}.${life}`);
});

function show(value: unknown): string {
  return typeof value === "string"
    ? value
    : inspect(value, { depth: null, breakLength: Infinity, compact: true });
}

/** What a script can name, beside the schema's exports. */
const tools = {
  world,
  bridge,
  notes,
  warnings,
  RoomClient,
  note: (...values: unknown[]) => notes.push(values.map(show).join(" ")),
  /** Notes how a promise ends. */
  outcome(promise: Promise<unknown>): void {
    promise.then(tools.note, (error: unknown) => tools.note(String(error)));
  },
  /** Otherwise what a callback throws fails the script. */
  noteErrors(): void {
    hearError = (error) => tools.note(String(error));
  },
  watchChanges: () => new ChangeWatcher(world),
  /** A line for each actor. */
  replicas(): string {
    const ids = (object: object) => world.netId(object) || gone.get(object);
    const lines = world.all(Object as Class).map((actor) => {
      const parent = world.netId(world.parent(actor) ?? {});
      return [world.netId(actor), world.isOwned(actor), parent, fieldsOf(actor, ids)].join(" ");
    });
    return lines.join("\n");
  },
};

await serve(async (script) => {
  const run = compileFunction(script, [], { contextExtensions: [{ ...game }, tools] });
  const result = await (run as () => unknown)();
  if (errors[0] !== undefined) {
    throw errors[0];
  }
  return show(result);
});
