// The tables of connections and of channels.
import { bar } from "./chart.js";
import { h } from "./dom.js";
import { bytes, count, rate } from "./format.js";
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
      ["Round trip", (row) => (row.rttMillis > 0 ? `${count(row.rttMillis)} ms` : "–"), "number"],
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

function sentColumns(rows) {
  const most = Math.max(1, ...rows.map((row) => row.sent));
  return [
    ["", (row) => bar("c1", row.sent / most), "fill"],
    ["Sent", (row) => rate(row.sent), "number strong"],
  ];
}
