package dev.statecast.internal.world;

import java.io.IOException;
import java.util.List;

/**
 * A family of actors as a save holds it.
 *
 * @param description of its classes; one string serves many snapshots
 */
@SuppressWarnings("ArrayRecordComponent") // Snapshots are never compared.
public record Snapshot(String description, byte[] head, byte[] actors) {
  /** Takes snapshots and spawns their actors. */
  public interface Codec {
    Snapshot take(Entry root);

    List<Entry> restore(Snapshot snapshot) throws IOException;
  }
}
