// The list of actors, beside the sheet of the chosen one.
import { h } from "./dom.js";
import { count } from "./format.js";
import { steady } from "./hold.js";
import { card, connectionLink, foreign, note } from "./parts.js";
import { amend } from "./route.js";
import { reasonText, sheet } from "./sheet.js";
import { remark, table } from "./table.js";

export function actorsView({ actors, actor, connection }, route) {
  return h("div", { class: "columns wide-right", "data-chosen": Boolean(route.actor) },
    h("div", { id: "list" }, listCard(actors, connection, route)),
    h("div", { id: "sheet" },
      h("a", { class: "back", href: amend({ actor: null }) }, "‹ Back to the list"),
      actor ? sheet(actor, connection) : card("No actor", null,
        note(route.actor ? "That actor is not in this world now." : "Choose one to watch its values."))));
}

function listCard({ found, unseen, classes }, viewer, route) {
  const link = (row, text) => h("a", { href: amend({ actor: row.netId }) }, text);
  const columns = [
    { heading: "NetId", sort: "netId", style: "link dim", cell: (row) => link(row, row.netId) },
    { heading: "Class", sort: "class", style: "link", cell: (row) => link(row, row.className) },
    { heading: "Name", sort: "name", style: "link", cell: (row) => link(row, foreign(row.name)) },
    { heading: "Owner", sort: "owner", cell: (row) => row.owner && connectionLink(row.owner) },
  ];
  if (viewer && route.search) {
    columns.push({ style: "why steady", cell: (row) => row.reasons.map(reasonText) });
  }
  const seen = found.total - unseen;
  return card(`${count(seen)} ${seen === 1 ? "actor" : "actors"}${unseen ? `, and ${count(unseen)} not seen` : ""}`, null,
    h("div", { class: "chips steady" },
      steady("classes", classes, (each) => each.className).map((each) => chip(each, route))),
    h("div", { id: "actors", class: "scroll" }, table({
      name: "actors",
      columns,
      rows: found.rows,
      sort: route.sort ?? "netId",
      keyOf: (row) => row.netId,
      attributesOf: (row) => ({ "aria-current": String(row.netId) === route.actor }),
    })),
    remark(found, route.channel ? "No actor in this channel matches." : "No actor matches."));
}

function chip({ className, count: number, stale }, route) {
  const chosen = route.search === className;
  return h("a", { class: "chip", href: amend({ search: chosen ? null : className }), "aria-current": chosen },
    className, " ", h("span", { class: "dim" }, count(stale ? 0 : number)));
}
