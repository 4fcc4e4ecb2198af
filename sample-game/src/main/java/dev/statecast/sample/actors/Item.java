package dev.statecast.sample.actors;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.sample.data.ItemKind;

/** A thing that a character carries or wears. It never changes, so it costs nothing per frame. */
@Replicated(dormant = true)
public class Item {
  @ReplicatedProperty public ItemKind kind = new ItemKind("", ItemKind.Slot.WEAPON, 0, 0, "ffffff");

  public static Item of(ItemKind kind) {
    Item item = new Item();
    item.kind = kind;
    return item;
  }
}
