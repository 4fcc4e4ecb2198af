package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.sample.data.ItemKind;

/** A thing that a character carries or wears. It never changes, so it costs nothing per frame. */
@Replicated(dormant = true)
public class Item {
  @ReplicatedProperty public final ItemKind kind;

  public Item(ItemKind kind) {
    this.kind = kind;
  }
}
