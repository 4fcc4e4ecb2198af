// The tables of connections and of channels.
import { bar } from "./chart.js";
import { h } from "./dom.js";
import { bytes, capitalised, count, figure, rate } from "./format.js";
import { card, channelLink, connectionLink, foreign, note, remark, table } from "./parts.js";
import { linkTo } from "./route.js";

export function connectionsView({ connections }) {
  const link = (view, row, text) => h("a", { href: linkTo(view, { connection: row.id }) }, text);
  return card("Connections", null,
    connections.total > 0 && table([
      ["Connection", (row) => [connectionLink(row), row.suspended && h("span", { class: "tag" }, "suspended")], "name"],
      ["Address", (row) => foreign(row.address), "dim"],
      ...sentColumns(connections.rows),
      ["Received", (row) => rate(row.received), "number"],
      ["Round trip", (row) => roundTrip(row, row.networkRttMillis), "number"],
      ["With ticks", (row) => roundTrip(row, row.rttMillis), "number"],
      ...gaugeColumns(connections.rows),
      ["Queued", (row) => bytes(row.queued), "number"],
      ["Dropped calls", (row) => count(row.droppedCalls), "number"],
      ["Refused calls", (row) => count(row.refusedCalls), "number"],
      ["Sees", (row) => [link("actors", row, "actors"), " · ", link("channels", row, "channels")], "number"],
    ], connections.rows),
    remark(connections, "There is no connection."));
}

export function channelsView({ channels }) {
  const link = (view, row, number) => h("a", { href: linkTo(view, { channel: row.id }) }, count(number));
  return card("Channels", null,
    channels.total > 0 && table([
      ["Channel", channelLink, "name"],
      ["Type", (row) => foreign(row.type), "dim"],
      ...sentColumns(channels.rows),
      ["Actors", (row) => link("actors", row, row.actors), "number"],
      ["Subscribers", (row) => link("connections", row, row.subscribers), "number"],
    ], channels.rows),
    remark(channels, "There is no channel."),
    note("Each connection also has a private channel, with the actors that it owns."));
}

function roundTrip(row, millis) {
  return row.rttMillis > 0 ? `${count(millis)} ms` : "–";
}

function gaugeColumns(rows) {
  const names = new Set(rows.flatMap((row) => row.gauges.map((gauge) => gauge.name)));
  return [...names].map((name) =>
    [capitalised(name), (row) => figure(row.gauges.find((gauge) => gauge.name === name)?.value), "number"]);
}

function sentColumns(rows) {
  const most = Math.max(1, ...rows.map((row) => row.sent));
  return [
    ["", (row) => bar("c1", row.sent / most), "fill"],
    ["Sent", (row) => rate(row.sent), "number strong"],
  ];
}
