package dev.statecast.internal.identity;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What tells that two saves of a cluster hold one actor, since a load gives fresh NetIds.
 *
 * @param key the same in every copy of the actor
 * @param revision tells the latest copy
 * @param aliases the last few names by which other servers' saves may refer to it, oldest first
 * @param ended the keys of its last few descendants that have ended, which an older copy of it may
 *     still have; oldest first
 */
public record ActorIdentity(UUID key, Revision revision, List<UUID> aliases, List<UUID> ended) {
  private static final int MAX_ALIASES = 6;
  private static final int MAX_ENDED = 256;

  private static final Attachments.Key<ActorIdentity> KEY = new Attachments.Key<>();

  /** Null unless the actor has crossed a border, or has been in a cluster's save. */
  public static @Nullable ActorIdentity of(ActorRecord record) {
    return record.get(KEY);
  }

  public static void set(ActorRecord record, @Nullable ActorIdentity identity) {
    record.relations().set(KEY, identity);
  }

  public static ActorIdentity read(WireReader in) {
    return new ActorIdentity(
        in.uuid(), Revision.read(in), readKeys(in, MAX_ALIASES), readEnded(in));
  }

  static List<UUID> readEnded(WireReader in) {
    return readKeys(in, MAX_ENDED);
  }

  static List<UUID> readKeys(WireReader in, int limit) {
    int count = in.varint();
    if (count < 0 || count > limit) {
      throw new MalformedException("a list of actors' names is longer than " + limit);
    }
    List<UUID> keys = new ArrayList<>();
    while (keys.size() < count) {
      keys.add(in.uuid());
    }
    return keys.isEmpty() ? List.of() : keys;
  }

  static void writeKeys(WireWriter out, Collection<UUID> keys) {
    out.varint(keys.size());
    keys.forEach(key -> out.uuid(key));
  }

  public void write(WireWriter out) {
    out.uuid(key);
    revision.write(out);
    writeKeys(out, aliases);
    writeKeys(out, ended);
  }

  ActorIdentity withAlias(UUID alias) {
    return aliases.contains(alias)
        ? this
        : new ActorIdentity(key, revision, appended(aliases, alias, MAX_ALIASES), ended);
  }

  ActorIdentity withEnded(UUID descendant) {
    return new ActorIdentity(key, revision, aliases, appended(ended, descendant, MAX_ENDED));
  }

  public ActorIdentity with(Revision next) {
    return new ActorIdentity(key, next, aliases, ended);
  }

  private static List<UUID> appended(List<UUID> keys, UUID key, int limit) {
    List<UUID> more = new ArrayList<>(keys);
    more.add(key);
    if (more.size() > limit) {
      more.remove(0);
    }
    return more;
  }
}
