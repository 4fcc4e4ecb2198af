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
 * @param revision tells the latest copy
 * @param aliases the last few names by which other servers' saves may refer to it, oldest first
 */
public record Identity(UUID key, Revision revision, List<UUID> aliases) {
  private static final int MAX_ALIASES = 6;

  public static Identity read(WireReader in) {
    UUID key = Note.readKey(in);
    Revision revision = Revision.read(in);
    int count = in.varint();
    if (count < 0 || count > MAX_ALIASES) {
      throw new MalformedException("an actor has more than " + MAX_ALIASES + " aliases");
    }
    List<UUID> aliases = new ArrayList<>(count);
    while (aliases.size() < count) {
      aliases.add(Note.readKey(in));
    }
    return new Identity(key, revision, aliases);
  }

  public void write(WireWriter out) {
    Note.writeKey(out, key);
    revision.write(out);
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
    return new Identity(key, revision, more);
  }

  Identity with(Revision next) {
    return new Identity(key, next, aliases);
  }
}
