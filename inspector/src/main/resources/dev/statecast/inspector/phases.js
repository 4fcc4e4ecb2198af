// Where the time of a tick goes.
import { chart, swatch } from "./chart.js";
import { h } from "./dom.js";
import { duration, mean } from "./format.js";
import { card, note, table } from "./parts.js";

const PHASES = [
  { key: "receive", name: "Receive", colour: "c3", does: "decode, apply, callbacks" },
  { key: "diff", name: "Diff", colour: "c1", does: "find what changed" },
  { key: "send", name: "Send", colour: "c2", does: "encode, hand to transport" },
  { key: "inspector", name: "Inspector", colour: "rest", does: "only while a page is open" },
];

export function phasesCard(seconds) {
  const series = PHASES.map((phase) => ({
    ...phase,
    values: seconds.map(({ phases }) => phases[phase.key] / phases.ticks),
  }));
  const slowest = Math.max(...seconds.map(({ phases }) => phases.slowest));
  return card("Time of a tick", null,
    chart("The mean time of a tick in each second", series, duration),
    h("div", { id: "phases" }, table([
      ["Phase", (phase) => [swatch(phase.colour), phase.name], "name"],
      ["", (phase) => phase.does, "dim"],
      ["Mean", (phase) => duration(mean(phase.values)), "number strong"],
    ], series)),
    note(`The slowest tick in the chart took ${duration(slowest)}, without the inspector.`));
}
