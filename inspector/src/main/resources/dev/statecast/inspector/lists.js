// The tables of connections and of channels.
import { bar } from "./chart.js";
import { h } from "./dom.js";
import { bytes, capitalised, count, figure } from "./format.js";
import { card, channelLink, connectionLink, foreign, measuredRate, note, tag } from "./parts.js";
import { linkTo } from "./route.js";
import { remark, table } from "./table.js";

export function connectionsView({ connections, channel }, { sort = "-sent", search }) {
  const { rows } = connections;
  const link = (view, row) => h("a", { href: linkTo(view, { connection: row.who.key }) }, view);
  const columns = [
    name("Connection", (row) => [connectionLink(row.who), row.suspended && tag("suspended")]),
    { heading: "Address", sort: "address", style: "dim wide", cell: (row) => foreign(row.address) },
    ...sentColumns(channel ? "Sent of this channel" : "Sent", rows),
    number("Received", "received", (row) => measuredRate(row.received)),
    number("Round trip", "networkRtt", (row) => roundTrip(row, row.networkRttMillis)),
    number("With ticks", "rtt", (row) => roundTrip(row, row.rttMillis)),
    ...gaugeColumns(rows),
    number("Queued", "queued", (row) => bytes(row.queued)),
    number("Dropped calls", "dropped", (row) => count(row.droppedCalls)),
    number("Refused calls", "refused", (row) => count(row.refusedCalls)),
    { heading: "Sees", style: "number", cell: (row) => [link("actors", row), " · ", link("channels", row)] },
  ];
  return card("Connections", null,
    table({ name: "connections", columns, rows, sort, keyOf: (row) => row.who.key }),
    remark(connections, search ? "No connection matches." : "There is no connection."));
}

export function channelsView({ channels, connection }, { sort = "-sent", search }) {
  const { rows } = channels;
  const link = (view, row, amount) =>
    row.shared ? h("a", { href: linkTo(view, { channel: row.key }) }, count(amount)) : count(amount);
  const columns = [
    name("Channel", (row) => (row.shared ? channelLink(row) : row.name)),
    { heading: "Type", sort: "type", style: "dim", cell: (row) => (row.type ? foreign(row.type) : null) },
    ...sentColumns(connection ? "Sent to it" : "Sent", rows),
    number("Actors", "actors", (row) => link("actors", row, row.actors)),
    number("Subscribers", "subscribers", (row) => link("connections", row, row.subscribers)),
  ];
  return card("Channels", null,
    table({ name: "channels", columns, rows, sort, keyOf: (row) => row.key }),
    remark(channels, search ? "No channel matches." : "There is no channel."),
    connection
      ? note("With calls, headers and pings, it is sent: ", measuredRate(connection.sent), ".")
      : note("Each connection also has a private channel, with the actors that it owns."));
}

function name(heading, cell) {
  return { heading, sort: "name", style: "name", cell };
}

function number(heading, sort, cell) {
  return { heading, sort, style: "number", cell };
}

function roundTrip(row, millis) {
  return row.rttMillis > 0 ? `${count(millis)} ms` : "–";
}

function gaugeColumns(rows) {
  const names = new Set(rows.flatMap((row) => row.gauges.map((gauge) => gauge.name)));
  return [...names].map((each) => number(capitalised(each), `gauge ${each}`,
    (row) => figure(row.gauges.find((gauge) => gauge.name === each)?.value)));
}

function sentColumns(heading, rows) {
  const most = Math.max(1, ...rows.map((row) => row.sent));
  return [
    { style: "fill", cell: (row) => bar("c1", row.sent / most) },
    { heading, sort: "sent", style: "number strong", cell: (row) => measuredRate(row.sent) },
  ];
}
