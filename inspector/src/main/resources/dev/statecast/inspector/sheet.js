// One actor: its relations and its values.
import { h } from "./dom.js";
import { count } from "./format.js";
import { steady } from "./hold.js";
import { actorLink, card, channelLink, connectionLink, connectionName, foreign, note, tag } from "./parts.js";
import { amend, linkTo } from "./route.js";

const MAX_RELATIONS = 12;

export function sheet(actor, viewer) {
  const { netId, className, name, owner, reasons } = actor.row;
  const through = (who) => connectionLink(who, { actor: netId });
  const some = (list, keyOf, link, all) => links(`${list} of ${netId}`, actor[list], keyOf, link, all);
  return card(foreign(name || className), h("span", { class: "dim" }, `${className}, NetId ${netId}`),
    viewer && h("div", { id: "sight", class: `steady ${reasons.length > 0 ? "warning" : "dim"}` },
      `This connection ${reasons.length > 0 ? "does not see" : "sees"} this actor.`, reasons.map(reasonText)),
    h("dl", { class: "relations" },
      relation("Replica from", actor.upstream && connectionName(actor.upstream)),
      relation("Owner", owner && through(owner)),
      relation("Parent", actor.parent && actorLink(actor.parent)),
      relation("Children", some("children", (row) => row.netId, actorLink,
        linkTo("actors", { parent: netId })) || "none"),
      relation("Channels", some("channels", (row) => row.key, channelLink,
        linkTo("channels", { actor: netId })) || "none"),
      relation("Seen by", some("observers", (row) => row.who.key, (row) => through(row.who),
        linkTo("connections", { actor: netId })) || "nobody")),
    actor.layers
      ? h("table", { id: "layers" }, actor.layers.map((layer) => h("tbody", {},
        h("tr", {}, h("th", { colspan: 3 }, layer.name)),
        layer.properties.map((property) => propertyRow(netId, layer, property, viewer)))))
      : note("This world is too large for a pause to keep all values. Resume, and pause with this actor open."));
}

/** One reason why a connection does not see an actor. */
export function reasonText({ kind, text, subject }) {
  return h("div", { class: "reason" }, tag(kind), " ", text, subject && [" ", foreign(subject)], ".");
}

function relation(name, content) {
  return content && [h("dt", {}, name), h("dd", { class: "steady" }, content)];
}

/** The first few of a listing, and a link to all of them. */
function links(name, { total, rows }, keyOf, link, all) {
  const shown = steady(name, rows.slice(0, MAX_RELATIONS), keyOf);
  return shown.length > 0 && [
    shown.map((row) => h("span", { class: row.stale && "stale" }, link(row))),
    total > MAX_RELATIONS && h("a", { href: all }, `all ${count(total)}…`)];
}

function propertyRow(netId, layer, { name, type, condition, stamp, value }, viewer) {
  const key = `${viewer?.who.key ?? 0} ${netId} ${layer.name}.${name}`;
  const why = condition === "SERVER_ONLY" ? "never sent, so not tracked"
    : viewer ? "not sent to this connection" : "not sent to this world";
  return h("tr", { "data-key": key, "data-stamp": stamp, "data-property": `${layer.name}.${name}` },
    h("td", { class: "name" }, name, condition !== "ALWAYS" && tag(condition.toLowerCase().replaceAll("_", " "))),
    h("td", { class: "value" }, h("div", { class: "steady" }, value ? value.map(piece) : h("em", { class: "dim" }, why))),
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
