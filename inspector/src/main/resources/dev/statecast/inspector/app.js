// The frame of the page: its controls, its banner, and the chosen view.
import { actorsView } from "./actors.js";
import { costView } from "./cost.js";
import { h, render } from "./dom.js";
import { Feed } from "./feed.js";
import { capitalised, count, duration, figure, perSecond, rate } from "./format.js";
import { release, whileHolding } from "./hold.js";
import { channelsView, connectionsView } from "./lists.js";
import { connectionName, foreign, note, unmeasured } from "./parts.js";
import { amend, linkTo, route } from "./route.js";
import { addSeconds, forgetSeconds, lastNumber, seconds } from "./timeline.js";

const VIEWS = {
  cost: { title: "Cost", draw: costView },
  actors: { title: "Actors", draw: actorsView, search: "Search by class, NetId or name" },
  connections: { title: "Connections", draw: connectionsView, search: "Search by name, id or address" },
  channels: { title: "Channels", draw: channelsView, search: "Search by name or type" },
};

/** Where the style sheet shows a chosen actor in place of the list. */
const ONE_COLUMN = matchMedia("(max-width: 1049px)");

const byId = (id) => document.getElementById(id);
const feed = new Feed(showAnswer, showTrouble);
let chosen = {};

/** The last answer, the choices that it is to, and the time of day at which it came. */
let last;

function navigate() {
  const before = chosen;
  chosen = route();
  if (!Object.hasOwn(VIEWS, chosen.view)) chosen.view = "cost";
  // Another token is another run of the game.
  if (chosen.token !== before.token) {
    forgetSeconds();
    [last, feed.paused] = [undefined, false];
    render(byId("vitals"));
  }
  drawControls();
  if (chosen.view !== before.view || !last || !byId("trouble").hidden) drawWithoutAnswer();
  feed.follow(chosen);
}

function drawControls() {
  render(byId("tabs"), Object.entries(VIEWS).map(([view, { title }]) =>
    h("a", { href: linkTo(view), "aria-current": view === chosen.view }, title)));
  byId("pause").setAttribute("aria-pressed", feed.paused);
  byId("pause").textContent = feed.paused ? "Resume" : "Pause";
  const search = byId("search");
  search.placeholder = VIEWS[chosen.view].search ?? "";
  search.hidden = !search.placeholder;
  if (search.value !== (chosen.search ?? "")) search.value = chosen.search ?? "";
}

function showAnswer(answer) {
  const before = last?.chosen ?? {};
  last = { answer, chosen, time: feed.paused && last ? last.time : new Date() };
  addSeconds(answer.seconds);
  byId("trouble").hidden = true;
  document.title = `${answer.world.schema}, world ${answer.world.connectionId} · Statecast inspector`;
  render(byId("vitals"), vitals(answer.world));
  // The list stays as it is while the user tries one actor after another.
  if (before !== chosen) release({ keepsOrder: chosen.view === "actors" && differOnlyInActor(before, chosen) });
  draw(answer);
  if (chosen.actor !== before.actor) reveal(byId("sheet"));
}

function showTrouble(trouble) {
  const text = trouble + (last ? ` The figures are from ${last.time.toLocaleTimeString()}.` : "");
  render(byId("trouble"), text);
  byId("trouble").hidden = false;
  if (last?.chosen !== chosen) drawWithoutAnswer();
}

/** Only the cost view can be drawn from what the page has. No other may show what is not its own. */
function drawWithoutAnswer() {
  release({ keepsOrder: false });
  if (last && chosen.view === "cost") {
    draw(last.answer);
  } else {
    byId("held").hidden = true;
    render(byId("filters"));
    render(byId("view"), last && note("Waiting for the game…"));
  }
}

function draw(answer) {
  const { connection, channel } = answer;
  const actor = chosen.view !== "actors" && `${chosen.view === "channels" ? "With" : "That see"} #${chosen.actor}`;
  render(byId("filters"), chosen.view === "cost" ? filter("of", ["Only ", foreign(chosen.of)]) : [
    filter("connection", connection && ["As seen by ", connectionName(connection.who)]),
    filter("channel", channel && ["In the channel ", foreign(channel.name)]),
    filter("parent", `Children of #${chosen.parent}`),
    actor && filter("actor", actor)]);
  byId("held").hidden = !whileHolding(() => render(byId("view"), answer[chosen.view] === null
    ? note("That connection, channel or actor has gone.")
    : VIEWS[chosen.view].draw(answer, chosen)));
}

function differOnlyInActor(one, other) {
  return Object.keys({ ...one, ...other }).every((choice) => choice === "actor" || one[choice] === other[choice]);
}

function reveal(element) {
  const top = element?.getBoundingClientRect().top;
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
}

function filter(choice, label) {
  return chosen[choice] && h("a", { class: "chip filter", href: amend({ [choice]: null }), title: "Remove this filter" },
    label ?? `Closed ${choice}`, " ×");
}

function vitals({ second, actorCount, connectionCount, gauges }) {
  const latest = second === lastNumber() ? seconds.at(-1) : undefined;
  const { receive, diff, send, ticks } = latest?.phases ?? {};
  return Object.entries({
    Sent: latest && rate(perSecond(latest, latest.sent)),
    Received: latest && rate(perSecond(latest, latest.received)),
    Tick: latest && duration((receive + diff + send) / ticks),
    "Ticks a second": latest && count(perSecond(latest, ticks)),
    Actors: count(actorCount),
    Connections: count(connectionCount),
    ...Object.fromEntries(gauges.map(({ name, value }) => [capitalised(name), figure(value)])),
  }).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value ?? unmeasured())));
}

byId("search").addEventListener("input", ({ target }) => {
  const hidesList = chosen.view === "actors" && ONE_COLUMN.matches;
  history.replaceState(null, "", amend({ search: target.value, ...(hidesList && { actor: null }) }));
  navigate();
});
byId("pause").addEventListener("click", () => {
  feed.paused = !feed.paused;
  drawControls();
  feed.follow(chosen);
});
addEventListener("hashchange", navigate);
navigate();
