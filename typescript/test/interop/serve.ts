import { createInterface } from "node:readline";

/** Answers a JUnit test's requests, one Base64 line for each, until the test hangs up. */
export async function serve(answer: (request: string) => string | Promise<string>): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    let reply: string;
    try {
      reply = `+${await answer(Buffer.from(line, "base64").toString())}`;
    } catch (thrown) {
      reply = `-${(thrown instanceof Error && thrown.stack) || String(thrown)}`;
    }
    process.stdout.write(`${Buffer.from(reply).toString("base64")}\n`);
  }
  process.exit();
}
