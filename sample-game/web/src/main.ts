import { World } from "@statecast/client";
import { GameSchema } from "../generated/GameSchema.js";
import { Camera } from "./camera.js";
import { startChat } from "./chat.js";
import { startControls } from "./controls.js";
import { element } from "./dom.js";
import { Figures } from "./figures.js";
import { showHud } from "./hud.js";
import { drawLand } from "./land.js";
import { Login } from "./login.js";
import { sceneOf } from "./scene.js";

// The game is on the page's own host, which has written its port into the page.
const port = document.body.dataset.gamePort ?? "";

const world = new World(GameSchema);
const login = new Login(world, `ws://${location.hostname}:${port}`);
const camera = new Camera(world, element("land", HTMLCanvasElement));
const figures = new Figures(world, camera);
startControls(world, camera);
startChat(world);

// The world needs no tick: its replicas are up to date whenever the browser wants a picture.
requestAnimationFrame(function draw() {
  const scene = sceneOf(world);
  login.show(scene !== null);
  if (scene !== null) {
    camera.follow(scene.hero);
    drawLand(camera, scene);
    figures.draw(scene);
    showHud(scene);
  }
  requestAnimationFrame(draw);
});
