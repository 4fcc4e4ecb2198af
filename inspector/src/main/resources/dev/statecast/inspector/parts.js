// The pieces that several views share.
import { h } from "./dom.js";
import { count } from "./format.js";
import { amend, linkTo } from "./route.js";

export function card(title, tools, ...content) {
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, title), tools), content);
}

export function note(...content) {
  return h("p", { class: "note" }, content);
}

/** Text from the game or its players, which cannot reorder the text around it. */
export function foreign(text) {
  return h("bdi", {}, text);
}

/** A column is [heading, cell of a row, class]. */
export function table(columns, rows, attributesOf = () => ({})) {
  const headings = columns.map(([heading, , style]) => h("th", { class: style }, heading));
  const cells = (row) => columns.map(([, cell, style]) => h("td", { class: style }, cell(row)));
  return h("table", {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows.map((row) => h("tr", attributesOf(row), cells(row)))));
}

/** Says so if a listing is empty or cut short. */
export function remark(listing, ifEmpty) {
  if (listing.total === 0) return note(ifEmpty);
  const shown = listing.rows.length;
  return shown < listing.total && note(`The first ${shown} of ${count(listing.total)}.`);
}

export function actorLink(actor) {
  return h("a", { href: amend({ actor: actor.netId }) },
    actor.className, " ", foreign(actor.name || `#${actor.netId}`));
}

export function connectionName({ id, name }) {
  return name ? [foreign(name), h("span", { class: "dim" }, ` ${id}`)] : `Connection ${id}`;
}

export function connectionLink(connection, choices = {}) {
  const href = linkTo("actors", { connection: connection.id, ...choices });
  return h("a", { href, title: "What this connection sees" }, connectionName(connection));
}

export function channelLink(channel) {
  const href = linkTo("actors", { channel: channel.id });
  return h("a", { href, title: "The actors in this channel" }, foreign(channel.name));
}
