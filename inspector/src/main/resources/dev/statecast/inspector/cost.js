// Where the bytes go, dearest first.
import { bar, chart, legend, swatch } from "./chart.js";
import { paint } from "./colours.js";
import { h } from "./dom.js";
import { bytes, count, percent, perSecond, rate, sum } from "./format.js";
import { card, connectionLink, note, tag } from "./parts.js";
import { phasesCard } from "./phases.js";
import { amend, linkTo } from "./route.js";
import { remark, table } from "./table.js";
import { mean, seconds } from "./timeline.js";

const MAX_ROWS = 25;

const kindTag = ({ kind }) => kind !== "property" && tag(kind);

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
    items: (second) => second.connections.rows.map((each) => ({ ...each, bytes: each.sent })),
    key: ({ who }) => who.key,
    name: ({ who }) => `${who.name || (who.isServer ? "Server" : "Connection")} ${who.id}`,
    label: ({ who }) => connectionLink(who),
    // A second names only the busiest, so the world has worked out their means.
    mean: (row) => (row.age === 0 ? row.item.mean : 0),
    rest: "Other and closed connections",
  },
};

const ORDERS = {
  name: (a, b) => a.name.localeCompare(b.name),
  rate: (a, b) => a.mean - b.mean,
  values: (a, b) => a.count - b.count,
  each: (a, b) => a.each - b.each,
};

export function costView({ world }, route) {
  if (seconds.length === 0) return note("Measuring the first second…");
  return h("div", { class: "columns wide-left" }, bytesCard(world, route), phasesCard());
}

function bytesCard(world, route) {
  const by = Object.hasOwn(GROUPINGS, route.by) ? route.by : "property";
  const only = by === "property" ? route.of : undefined;
  const grouping = GROUPINGS[by];
  const rows = group(grouping, only);
  paint(`${by} ${only}`, rows);
  const totals = seconds.map((second) => perSecond(second, second.sent));
  const series = (name, colour, valueAt) => ({ key: name, name, colour, values: seconds.map((_, at) => valueAt(at)) });
  const named = (some, at) => sum(some, (row) => row.values[at]);
  const grey = rows.filter((row) => row.colour === "others");
  const others = series("Others", "others", (at) => named(grey, at));
  const rest = series(grouping.rest, "rest", (at) => (only ? 0 : Math.max(0, totals[at] - named(rows, at))));
  Object.assign(rest, { mean: only ? 0 : mean(totals) - sum(rows, (row) => row.mean), count: 0, each: 0 });
  const coloured = rows.filter((row) => row.colour !== "others").sort((a, b) => a.colour.localeCompare(b.colour));
  const charted = [...coloured, others, rest];
  return card("Bytes sent", switcher(by),
    chart("Bytes sent each second", charted, rate),
    legend(charted),
    ranking(rows.filter((row) => row.mean > 0), rest, by, route.sort),
    note(world.second === 0 ? "Measuring again… " : "The mean of the last five seconds, over all connections.",
      by !== "connection" && " The pale end of a bar is what went with actors that came into view."));
}

function switcher(by) {
  return h("nav", { class: "switch" }, Object.keys(GROUPINGS).map((each) =>
    h("a", { href: amend({ by: each, of: null, sort: null }), "aria-current": each === by }, `By ${each}`)));
}

function ranking(current, rest, by, wanted = "") {
  const grouping = GROUPINGS[by];
  const isByConnection = by === "connection";
  const sort = !isByConnection && Object.hasOwn(ORDERS, wanted.replace(/^-/, "")) ? wanted : "-rate";
  const order = (a, b) =>
    (sort.startsWith("-") ? ORDERS[sort.slice(1)](b, a) : ORDERS[sort](a, b)) || ORDERS.name(a, b);
  const listed = current.sort(order).slice(0, MAX_ROWS);
  const rows = [...listed, ...(rest.mean >= 1 ? [rest] : [])].sort(order);
  const all = sum(current, (row) => row.mean) + Math.max(0, rest.mean);
  const most = Math.max(1, ...rows.map((row) => row.mean));
  const name = (row) => (row.item ? grouping.label(row.item) : h("span", { class: "dim" }, row.name));
  const columns = [
    { heading: grouping.heading, sort: "name", style: "name", cell: (row) => [swatch(row.colour), name(row)] },
    { style: "fill", cell: (row) => bar(row.colour, row.mean / most, (row.entering ?? 0) / most) },
    { heading: "Rate", sort: "rate", style: "number strong", cell: (row) => rate(row.mean) },
    { heading: "Share", style: "number", cell: (row) => (row.stale ? "–" : percent(row.mean / all)) },
    { heading: "Values/s", sort: "values", style: "number dim", cell: (row) => row.item && count(row.count) },
    { heading: "Each", sort: "each", style: "number dim", cell: (row) => row.item && bytes(row.each) },
  ];
  // The page has only the busiest connections, so only the view of them all can sort them.
  const shown = isByConnection ? columns.slice(0, 4).map((column) => ({ ...column, sort: null })) : columns;
  const { connections } = seconds.at(-1);
  const total = isByConnection && listed.length === MAX_ROWS ? connections.total : current.length;
  return h("div", { id: "ranking" },
    table({ name: "ranking", columns: shown, rows, sort, keyOf: (row) => row.key }),
    remark({ total, rows: listed }, "Nothing of this kind has been sent in the last five seconds.",
      isByConnection ? "Connections has them all." : "Sort, or choose a class, to see the others."));
}

/** A row for each key, with its bytes per second in each of the seconds, and its recent means. */
function group(grouping, only) {
  const rows = new Map();
  const zeros = () => seconds.map(() => 0);
  seconds.forEach((second, at) => {
    for (const item of grouping.items(second, only)) {
      const key = grouping.key(item);
      const row = rows.get(key) ?? { key, values: zeros(), enterings: zeros(), counts: zeros() };
      rows.set(key, Object.assign(row, { item, age: second.age }));
      row.values[at] += perSecond(second, item.bytes);
      row.enterings[at] += perSecond(second, item.entering ?? 0);
      row.counts[at] += perSecond(second, item.count ?? 0);
    }
  });
  return [...rows.values()].map((row) => Object.assign(row, {
    name: grouping.name?.(row.item) ?? row.key,
    total: sum(row.values, (value) => value),
    mean: grouping.mean?.(row) ?? mean(row.values),
    entering: mean(row.enterings),
    count: mean(row.counts),
    each: mean(row.values) / mean(row.counts),
  }));
}
