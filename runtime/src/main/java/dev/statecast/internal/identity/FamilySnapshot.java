package dev.statecast.internal.identity;

import dev.statecast.internal.state.ActorRecord;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * A family of actors as a save holds it.
 *
 * @param description of its classes; one string serves many snapshots
 * @param abroad the keys of its actors, less those that have since come back or been despawned
 */
@SuppressWarnings("ArrayRecordComponent") // Snapshots are never compared.
public record FamilySnapshot(String description, byte[] head, byte[] actors, Set<UUID> abroad) {
  /** Takes snapshots and spawns their actors. */
  public interface Codec {
    FamilySnapshot take(ActorRecord root);

    List<ActorRecord> restore(FamilySnapshot snapshot) throws IOException;
  }
}
