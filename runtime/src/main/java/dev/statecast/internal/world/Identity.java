package dev.statecast.internal.world;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * What tells that two saves of a cluster hold one actor, since a load gives fresh NetIds.
 *
 * @param key the same in every copy of the actor
 * @param generation rises with each crossing, so the latest copy has the highest
 * @param aliases the last few names by which other servers' saves may refer to it, oldest first
 */
public record Identity(UUID key, long generation, List<UUID> aliases) {
  private static final int MAX_ALIASES = 4;

  public static Identity read(WireReader in) {
    UUID key = Note.readKey(in);
    long generation = in.varint64();
    int count = in.varint();
    if (count < 0 || count > MAX_ALIASES) {
      throw new MalformedException("an actor has more than " + MAX_ALIASES + " aliases");
    }
    List<UUID> aliases = new ArrayList<>(count);
    while (aliases.size() < count) {
      aliases.add(Note.readKey(in));
    }
    return new Identity(key, generation, aliases);
  }

  public void write(WireWriter out) {
    Note.writeKey(out, key);
    out.varint64(generation);
    out.varint(aliases.size());
    aliases.forEach(alias -> Note.writeKey(out, alias));
  }

  Identity withAlias(UUID alias) {
    if (aliases.contains(alias)) {
      return this;
    }
    List<UUID> more = new ArrayList<>(aliases);
    more.add(alias);
    if (more.size() > MAX_ALIASES) {
      more.remove(0);
    }
    return new Identity(key, generation, more);
  }

  Identity afterCrossings(int count) {
    return new Identity(key, generation + count, aliases);
  }
}
