// Where the time of a tick goes.
import { chart, swatch } from "./chart.js";
import { h } from "./dom.js";
import { duration } from "./format.js";
import { card, note } from "./parts.js";
import { table } from "./table.js";
import { mean, seconds } from "./timeline.js";

const PHASES = [
  { key: "receive", name: "Receive", colour: "c3", does: "decode, apply, callbacks" },
  { key: "diff", name: "Diff", colour: "c1", does: "find what changed" },
  { key: "send", name: "Send", colour: "c2", does: "encode, hand to transport" },
  { key: "inspector", name: "Inspector", colour: "rest", does: "only while a page is open" },
];

export function phasesCard() {
  const series = PHASES.map((phase) => ({
    ...phase,
    values: seconds.map(({ phases }) => phases[phase.key] / phases.ticks),
  }));
  const slowest = Math.max(...seconds.map(({ phases }) => phases.slowest));
  const columns = [
    { heading: "Phase", style: "name", cell: (phase) => [swatch(phase.colour), phase.name] },
    { style: "dim wide", cell: (phase) => phase.does },
    { heading: "Mean", style: "number strong", cell: (phase) => duration(mean(phase.values)) },
  ];
  return card("Time of a tick", null,
    chart("The mean time of a tick in each second", series, duration),
    h("div", { id: "phases" }, table({ name: "phases", columns, rows: series, keyOf: (phase) => phase.key })),
    note(`The slowest tick in the chart took ${duration(slowest)}, without the inspector.`));
}
