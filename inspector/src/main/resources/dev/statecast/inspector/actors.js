// The list of actors, and one actor's layers.
import { h } from "./dom.js";
import { count } from "./format.js";
import { actorLink, card, channelLink, connectionLink, foreign, note, remark, table } from "./parts.js";
import { amend } from "./route.js";

const MAX_RELATIONS = 12;

export function actorsView({ actors, actor, connection }, route) {
  return h("div", { class: "columns wide-right" },
    listCard(actors, route),
    actor ? sheet(actor, connection) : card("No actor", null,
      note(route.actor ? "That actor is not in this world now." : "Choose one to watch its values.")));
}

function listCard({ found, classes }, route) {
  const link = (row, text) => h("a", { href: amend({ actor: row.netId }) }, text);
  const chip = ({ className, count: number }) => {
    const chosen = route.search === className;
    return h("a", { class: "chip", href: amend({ search: chosen ? null : className }), "aria-current": chosen },
      className, h("span", { class: "dim" }, ` ${count(number)}`));
  };
  return card(`${count(found.total)} ${found.total === 1 ? "actor" : "actors"}`, null,
    h("div", { class: "chips" }, classes.map(chip)),
    found.total > 0 && h("div", { id: "actors", class: "scroll" }, table([
      ["NetId", (row) => link(row, row.netId), "link dim"],
      ["Class", (row) => link(row, row.className), "link"],
      ["Name", (row) => link(row, foreign(row.name)), "link clipped"],
      ["Owner", (row) => row.owner !== 0 && connectionLink({ id: row.owner }), "number"],
    ], found.rows, (row) => ({ "aria-current": String(row.netId) === route.actor }))),
    remark(found, "No actor matches."));
}

function sheet(actor, viewer) {
  const { netId, className, name, owner } = actor.row;
  const through = (connection) => connectionLink(connection, { actor: netId });
  return card(foreign(name || className), h("span", { class: "dim" }, `${className}, NetId ${netId}`),
    !actor.seen && h("p", { class: "warning" }, "This connection does not see this actor."),
    h("dl", { class: "relations" },
      relation("Replica from", actor.upstream !== 0 && `Connection ${actor.upstream}`),
      relation("Owner", owner !== 0 && through({ id: owner })),
      relation("Parent", actor.parent && actorLink(actor.parent)),
      relation("Children", some(actor.children, actorLink)),
      relation("Channels", some(actor.channels, channelLink) || "none"),
      relation("Seen by", some(actor.observers, through) || "nobody")),
    h("table", { id: "layers" }, actor.layers.map((layer) => h("tbody", {},
      h("tr", {}, h("th", { colspan: 3 }, layer.name)),
      layer.properties.map((property) => propertyRow(netId, layer, property, viewer))))));
}

function relation(name, content) {
  return content ? [h("dt", {}, name), h("dd", {}, content)] : null;
}

function some(listing, link) {
  const more = listing.total - MAX_RELATIONS;
  return listing.total > 0 && [
    listing.rows.slice(0, MAX_RELATIONS).map(link),
    more > 0 && h("span", { class: "dim" }, `and ${count(more)} more`)];
}

function propertyRow(netId, layer, { name, type, condition, stamp, value }, viewer) {
  const key = `${viewer?.id ?? 0} ${netId} ${layer.name}.${name}`;
  const why = condition === "SERVER_ONLY" ? "never sent, so not tracked"
    : viewer ? "not sent to this connection" : "not sent to this world";
  return h("tr", { "data-key": key, "data-stamp": stamp, "data-property": `${layer.name}.${name}` },
    h("td", { class: "name" }, name,
      condition !== "ALWAYS" && h("span", { class: "tag" }, condition.toLowerCase().replaceAll("_", " "))),
    h("td", { class: "value" }, value ? value.map(piece) : h("em", { class: "dim" }, why)),
    h("td", { class: "type dim", title: type }, shortType(type)));
}

/** As in map<string, Effect> for map<string,struct:game.Effect>. */
function shortType(type) {
  return type.replaceAll(/\w+:([^,<>]*[.$])?/g, "").replaceAll(",", ", ");
}

function piece({ kind, text }) {
  if (kind === "actor") return h("a", { href: amend({ actor: text }) }, `#${text}`);
  return h("span", { class: kind }, kind === "text" ? foreign(text) : text);
}
