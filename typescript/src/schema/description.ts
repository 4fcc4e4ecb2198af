const MAX_LAYERS = 100;

const CLASS = /^class (\S+) = (\d+)(.*)$/;
const MEMBER = /^(\S+)\.([^\s.]+) = (\d+)(.*)$/;

/** A class, as far as a client needs to know it of a server with another schema. */
export interface DescribedClass {
  readonly name: string;
  readonly number: number;
  readonly superclass: string | undefined;
  readonly netId: number;
  readonly condition: string | undefined;
  /** By their numbers. */
  readonly properties: Map<number, { name: string; condition: string | undefined }>;
}

function attribute(words: string, key: string): string | undefined {
  return words
    .split(" ")
    .find((word) => word.startsWith(`${key}=`))
    ?.slice(key.length + 1);
}

/**
 * The classes in a schema's description. Whether two schemas can talk is the server's to decide:
 * it compares them both ways, and closes the connection if they cannot.
 */
export class Description {
  readonly classes = new Map<number, DescribedClass>();
  readonly #byName = new Map<string, DescribedClass>();

  constructor(text: string) {
    const lines = text.split("\n");
    for (const line of lines) {
      const [, name, number, rest = ""] = CLASS.exec(line) ?? [];
      if (name !== undefined) {
        const described = {
          name,
          number: Number(number),
          superclass: attribute(rest, "extends"),
          netId: Number(attribute(rest, "net-id") ?? 0),
          condition: attribute(rest, "condition"),
          properties: new Map(),
        };
        this.classes.set(described.number, described);
        this.#byName.set(name, described);
      }
    }
    for (const line of lines) {
      const [, owner = "", name = "", number, rest = ""] = MEMBER.exec(line) ?? [];
      const condition = attribute(rest, "condition");
      this.#byName.get(owner)?.properties.set(Number(number), { name, condition });
    }
  }

  /** A class and its ancestors, the nearest first. */
  lineage(number: number): DescribedClass[] {
    const lineage: DescribedClass[] = [];
    let next = this.classes.get(number);
    while (next !== undefined && lineage.length < MAX_LAYERS) {
      lineage.push(next);
      if (next.superclass === undefined) {
        return lineage;
      }
      next = this.#byName.get(next.superclass);
    }
    throw new Error(`class ${number} or its ancestors are not in the server's schema`);
  }

  /** A class's own or an ancestor's fixed NetId, or 0. */
  netIdOf(number: number): number {
    return Math.max(...this.lineage(number).map((each) => each.netId));
  }
}

/** The condition that a layer's property has in the actors of a class. */
export function conditionOf(lineage: DescribedClass[], layer: number, property: number): string {
  return (
    lineage.find((each) => each.number === layer)?.properties.get(property)?.condition ??
    lineage.find((each) => each.condition !== undefined)?.condition ??
    "ALWAYS"
  );
}
