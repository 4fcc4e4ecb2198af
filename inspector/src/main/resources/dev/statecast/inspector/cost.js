// Where the bytes go, dearest first.
import { bar, chart, swatch } from "./chart.js";
import { h } from "./dom.js";
import { bytes, count, mean, percent, perSecond, rate, sum } from "./format.js";
import { card, connectionLink, note, table } from "./parts.js";
import { phasesCard } from "./phases.js";
import { amend, linkTo } from "./route.js";

const COLOURS = ["c1", "c2", "c3", "c4", "c5", "c6", "c7"];
const MAX_ROWS = 25;

const kindTag = ({ kind }) => kind !== "property" && h("span", { class: "tag" }, kind);

const GROUPINGS = {
  property: {
    heading: "Property",
    items: (second, only) => second.costs.filter((cost) => !only || cost.owner === only),
    key: (cost) => cost.name,
    label: (cost) => {
      const dot = cost.name.lastIndexOf(".") + 1;
      const href = linkTo("actors", { search: cost.name.slice(0, dot - 1) });
      const name = [h("span", { class: "dim" }, cost.name.slice(0, dot)), cost.name.slice(dot)];
      return [cost.kind === "event" ? cost.name : h("a", { href }, name), kindTag(cost)];
    },
    rest: "Headers, enters, leaves and pings",
  },
  class: {
    heading: "Class",
    items: (second) => second.costs,
    key: (cost) => cost.owner,
    label: (cost) => [
      h("a", { href: amend({ by: null, of: cost.owner }), title: "Its properties" }, cost.owner),
      cost.kind === "event" && kindTag(cost)],
    rest: "Headers, enters, leaves and pings",
  },
  connection: {
    heading: "Connection",
    items: (second) => second.connections.map((each) => ({ ...each, bytes: each.sent })),
    key: (connection) => `Connection ${connection.id}`,
    label: (connection) => connectionLink(connection),
    rest: "Other and closed connections",
  },
};

/** A row keeps its colour for as long as it is among the dearest. */
const colours = new Map();

export function costView(seconds, route) {
  if (seconds.length === 0) return note("Measuring the first second…");
  return h("div", { class: "columns wide-left" }, bytesCard(seconds, route), phasesCard(seconds));
}

function bytesCard(seconds, route) {
  const by = Object.hasOwn(GROUPINGS, route.by) ? route.by : "property";
  const only = by === "property" ? route.of : undefined;
  const grouping = GROUPINGS[by];
  const rows = rank(seconds, grouping, only);
  paint(rows);
  const named = (at) => sum(rows, (row) => row.values[at]);
  const rest = {
    name: grouping.rest,
    colour: "rest",
    values: seconds.map((each, at) => (only ? 0 : Math.max(0, perSecond(each, each.sent) - named(at)))),
  };
  rest.mean = mean(rest.values);
  const cheap = rows.slice(COLOURS.length);
  const others = {
    name: "Others",
    colour: "others",
    values: seconds.map((_, at) => sum(cheap, (row) => row.values[at])),
  };
  const current = rows.filter((row) => row.mean > 0);
  const listed = [...current.slice(0, MAX_ROWS), ...(rest.mean >= 1 ? [rest] : [])];
  listed.sort((a, b) => b.mean - a.mean);
  return card("Bytes sent", switcher(by),
    chart("Bytes sent each second", [...rows.slice(0, COLOURS.length), others, rest], rate),
    listed.length === 0
      ? note("Nothing has been sent in the last five seconds.")
      : ranking(listed, grouping, sum(current, (row) => row.mean) + rest.mean),
    current.length > MAX_ROWS && note(`And ${count(current.length - MAX_ROWS)} cheaper ones.`),
    note("The mean of the last five seconds, over all connections.",
      by !== "connection" && " The pale end of a bar is what went with actors that came into view."));
}

function switcher(by) {
  return h("nav", { class: "switch" }, Object.keys(GROUPINGS).map((each) =>
    h("a", { href: amend({ by: each, of: null }), "aria-current": each === by }, `By ${each}`)));
}

function ranking(rows, grouping, total) {
  const most = Math.max(...rows.map((row) => row.mean));
  const name = (row) => (row.item ? grouping.label(row.item) : h("span", { class: "dim" }, row.name));
  const columns = [
    [grouping.heading, (row) => [swatch(row.colour), name(row)], "name"],
    ["", (row) => bar(row.colour, row.mean / most, mean(row.entering ?? [0]) / most), "fill"],
    ["Rate", (row) => rate(row.mean), "number strong"],
    ["Share", (row) => percent(row.mean / total), "number"],
  ];
  if (grouping !== GROUPINGS.connection) {
    columns.push(
      ["Values/s", (row) => row.counts && count(mean(row.counts)), "number dim"],
      ["Each", (row) => row.counts && bytes(row.mean / mean(row.counts)), "number dim"]);
  }
  return h("div", { id: "ranking" }, table(columns, rows));
}

/** A row for each key, with its bytes per second in each of the seconds. */
function rank(seconds, grouping, only) {
  const rows = new Map();
  const zeros = () => seconds.map(() => 0);
  seconds.forEach((second, at) => {
    for (const item of grouping.items(second, only)) {
      const name = grouping.key(item);
      const row = rows.get(name) ?? { name, values: zeros(), entering: zeros(), counts: zeros() };
      rows.set(name, row);
      row.item = item;
      row.values[at] += perSecond(second, item.bytes);
      row.entering[at] += perSecond(second, item.entering ?? 0);
      row.counts[at] += perSecond(second, item.count ?? 0);
    }
  });
  rows.forEach((row) => (row.mean = mean(row.values)));
  return [...rows.values()].sort((a, b) => b.mean - a.mean || a.name.localeCompare(b.name));
}

function paint(rows) {
  const dearest = rows.slice(0, COLOURS.length).map((row) => row.name);
  [...colours.keys()].filter((name) => !dearest.includes(name)).forEach((name) => colours.delete(name));
  for (const name of dearest.filter((each) => !colours.has(each))) {
    const taken = [...colours.values()];
    colours.set(name, COLOURS.find((colour) => !taken.includes(colour)));
  }
  rows.forEach((row) => (row.colour = colours.get(row.name) ?? "others"));
}
