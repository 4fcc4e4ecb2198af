package dev.statecast.sample.window;

import dev.statecast.sample.data.Spot;
import java.util.function.Consumer;

/** Something upright. Sprites are drawn from north to south, each in metres from its foot. */
record Sprite(Spot foot, Consumer<Pen> picture) {
  void drawOn(Pen land) {
    picture.accept(land.at(foot.x(), foot.y()));
  }
}
