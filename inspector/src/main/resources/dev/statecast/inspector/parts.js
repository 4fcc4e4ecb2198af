// The pieces that several views share.
import { h } from "./dom.js";
import { rate } from "./format.js";
import { amend, linkTo } from "./route.js";

export function card(title, tools, ...content) {
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, title), tools), content);
}

export function note(...content) {
  return h("p", { class: "note" }, content);
}

export function tag(text) {
  return h("span", { class: "tag" }, text);
}

/** Text from the game or its players, which cannot reorder the text around it. */
export function foreign(text) {
  return h("bdi", {}, text);
}

export function unmeasured() {
  return h("span", { class: "unmeasured" }, "measuring");
}

export function measuredRate(bytesPerSecond) {
  return bytesPerSecond === null ? unmeasured() : rate(bytesPerSecond);
}

export function actorLink(actor) {
  return h("a", { href: amend({ actor: actor.netId }) },
    actor.className, " ", foreign(actor.name || `#${actor.netId}`));
}

export function connectionName({ id, name, isServer }) {
  return name ? [foreign(name), h("span", { class: "dim" }, ` ${id}`)] : `${isServer ? "Server" : "Connection"} ${id}`;
}

export function connectionLink(who, choices = {}) {
  const href = linkTo("actors", { connection: who.key, ...choices });
  return h("a", { href, title: "What this connection sees" }, connectionName(who));
}

export function channelLink(channel) {
  const href = linkTo("actors", { channel: channel.key });
  return h("a", { href, title: "The actors in this channel" }, foreign(channel.name));
}
