import type { World } from "@statecast/client";
import { Audience, Notice, PlayerControllerRpc, Said } from "../generated/GameSchema.js";
import { element } from "./dom.js";
import { sceneOf } from "./scene.js";

const MAX_LINES = 100;

/** Shows what players say and what the server has to tell, and sends the player's own lines. */
export function startChat(world: World): void {
  world.on(Said, (_server, { audience, speaker, text }) => {
    const name = document.createElement("bdi");
    name.textContent = speaker;
    const channel = audience === Audience.ZONE ? "" : `[${audience?.toLowerCase() ?? ""}] `;
    addLine("said", channel, name, ": ", text ?? "");
  });
  world.on(Notice, (_server, { text }) => addLine("notice", text ?? ""));
  addLine("notice", "Click or tap to walk or attack. Or use the arrow keys, Space and Enter.");

  const line = element("line", HTMLInputElement);
  const land = element("land", HTMLCanvasElement);
  element("chat", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const scene = sceneOf(world);
    if (scene !== null && line.value.trim() !== "") {
      PlayerControllerRpc.say(world, scene.me, Audience.ZONE, null, line.value);
      line.value = "";
    }
    land.focus();
  };
  line.onkeydown = ({ key }) => {
    if (key === "Escape") {
      land.focus();
    }
  };
}

/** `append` makes text of a string, so no player's words become markup. */
function addLine(kind: string, ...parts: (Node | string)[]): void {
  const lines = element("lines", HTMLElement);
  const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 8;
  const line = lines.appendChild(document.createElement("p"));
  line.className = kind;
  line.append(...parts);
  if (lines.childElementCount > MAX_LINES) {
    lines.firstElementChild?.remove();
  }
  if (isAtEnd) {
    lines.scrollTop = lines.scrollHeight;
  }
}
