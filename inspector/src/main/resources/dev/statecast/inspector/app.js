// Asks the world for the chosen view four times a second, and draws it.
import { actorsView } from "./actors.js";
import { COLUMNS } from "./chart.js";
import { costView } from "./cost.js";
import { h, render } from "./dom.js";
import { capitalised, count, duration, figure, perSecond, rate } from "./format.js";
import { channelsView, connectionsView } from "./lists.js";
import { connectionName, foreign, note } from "./parts.js";
import { amend, linkTo, route } from "./route.js";

const POLL_MILLIS = 250;
const RETRY_MILLIS = 1000;
const VIEWS = {
  cost: { title: "Cost", draw: (answer, chosen) => costView(seconds, chosen) },
  actors: { title: "Actors", draw: actorsView },
  connections: { title: "Connections", draw: connectionsView },
  channels: { title: "Channels", draw: channelsView },
};

const byId = (id) => document.getElementById(id);
let seconds = [];
let token;
let paused = false;
let timer;
let lastRequest = 0;

async function refresh() {
  clearTimeout(timer);
  const request = ++lastRequest;
  const chosen = route();
  if (!Object.hasOwn(VIEWS, chosen.view)) chosen.view = "cost";
  // Another token is another run of the game.
  if (chosen.token !== token) [token, seconds] = [chosen.token, []];
  drawControls(chosen);
  const { answer, trouble } = await ask(chosen);
  if (request !== lastRequest) return;
  byId("trouble").hidden = !trouble;
  byId("trouble").textContent = trouble ?? "";
  if (!paused) timer = setTimeout(refresh, trouble ? RETRY_MILLIS : POLL_MILLIS);
  if (answer) draw(answer, chosen);
}

async function ask({ view, search = "", connection = 0, channel = 0, actor = 0 }) {
  const after = seconds.at(-1)?.number ?? 0;
  const query = new URLSearchParams({ view, after, search, connection, channel, actor });
  try {
    const headers = { Authorization: `Bearer ${encodeURIComponent(token ?? "")}` };
    const response = await fetch(`world?${query}`, { headers });
    return response.ok ? { answer: await response.json() } : { trouble: await response.text() };
  } catch {
    return { trouble: "The game does not answer. If it has restarted, open its new address." };
  }
}

function drawControls(chosen) {
  render(byId("tabs"), Object.entries(VIEWS).map(([view, { title }]) =>
    h("a", { href: linkTo(view), "aria-current": view === chosen.view }, title)));
  const search = byId("search");
  search.hidden = chosen.view !== "actors";
  if (search.value !== (chosen.search ?? "")) search.value = chosen.search ?? "";
}

function draw(answer, chosen) {
  if (!paused) {
    const continues = answer.seconds.length === 0 || answer.seconds[0].follows === seconds.at(-1)?.number;
    seconds = [...(continues ? seconds : []), ...answer.seconds].slice(-COLUMNS);
  }
  document.title = `${answer.schema}, world ${answer.connectionId} · Statecast inspector`;
  render(byId("vitals"), vitals(answer));
  render(byId("filters"),
    filter("connection", chosen, answer.connection && ["As seen by ", connectionName(answer.connection)]),
    filter("channel", chosen, answer.channel && ["In the channel ", foreign(answer.channel.name)]),
    filter("of", chosen, ["Only ", foreign(chosen.of)]));
  render(byId("view"), answer[chosen.view] === null
    ? note("That connection or channel has closed.")
    : VIEWS[chosen.view].draw(answer, chosen));
}

function filter(choice, chosen, label) {
  return chosen[choice] && h("a", { class: "chip filter", href: amend({ [choice]: null }), title: "Remove this filter" },
    label ?? `Closed ${choice}`, " ×");
}

function vitals({ actorCount, connectionCount, gauges }) {
  const last = seconds.at(-1);
  const { receive, diff, send, ticks } = last?.phases ?? {};
  return Object.entries({
    Sent: last && rate(perSecond(last, last.sent)),
    Received: last && rate(perSecond(last, last.received)),
    Tick: last && duration((receive + diff + send) / ticks),
    "Ticks a second": last && count(perSecond(last, ticks)),
    Actors: count(actorCount),
    Connections: count(connectionCount),
    ...Object.fromEntries(gauges.map(({ name, value }) => [capitalised(name), figure(value)])),
  }).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value ?? "–")));
}

byId("search").addEventListener("input", ({ target }) => {
  history.replaceState(null, "", amend({ search: target.value }));
  refresh();
});
byId("pause").addEventListener("click", ({ target }) => {
  paused = !paused;
  target.setAttribute("aria-pressed", paused);
  target.textContent = paused ? "Resume" : "Pause";
  clearTimeout(timer);
  lastRequest++;
  if (!paused) refresh();
});
addEventListener("hashchange", refresh);
refresh();
