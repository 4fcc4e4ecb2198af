package dev.statecast.tests.connections;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.List;

/** An actor that trusts its input. */
@Replicated(name = "ConnectionsGuest")
class Guest {
  record Tile(int x, int y) {}

  @ReplicatedEvent(name = "ConnectionsChunk")
  @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
  record Chunk(int index, byte[] bytes) {}

  @ReplicatedEvent(name = "ConnectionsSelection")
  record Selection(List<Tile> tiles) {}

  @ReplicatedEvent(name = "ConnectionsInput", reliable = false)
  record Input(int frame) {}

  @ReplicatedEvent(name = "ConnectionsName")
  record Name(String text) {
    /** Off while a test makes what a changed client could send. */
    static boolean isChecked;

    Name {
      if (isChecked && text.isEmpty()) {
        throw new IllegalArgumentException("a name cannot be empty");
      }
    }
  }

  final int[] slots = new int[4];

  @ReplicatedProperty(onChange = "slotChanged")
  int slot;

  @ReplicatedProperty String motto = "";
  @ReplicatedProperty Guest friend;
  @ReplicatedProperty List<Tile> tiles = new ArrayList<>();

  @Rpc(value = To.AUTHORITY, anyone = true)
  void use(int index) {
    slots[index]++;
  }

  @Rpc(value = To.AUTHORITY, anyone = true)
  void paint(List<Tile> more) {
    slots[0] += more.size();
  }

  @Rpc(value = To.AUTHORITY, anyone = true)
  int uses(int index) {
    return slots[index];
  }

  @Rpc(To.OBSERVERS)
  void wave() {
    slots[1]++;
  }

  void slotChanged() {
    slots[slot]++;
  }

  static List<Tile> tiles(int count) {
    List<Tile> tiles = new ArrayList<>();
    while (tiles.size() < count) {
      tiles.add(new Tile(tiles.size(), 0));
    }
    return tiles;
  }
}
