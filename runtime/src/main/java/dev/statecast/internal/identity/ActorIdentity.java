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
 * Shows that two saves of a cluster hold the same actor. A NetId cannot, as a load gives new ones.
 *
 * @param key the same in every copy of the actor
 * @param aliases the last few names by which other servers' saves may refer to it, oldest first
 * @param ended the keys of its last few descendants that have been despawned, oldest first
 */
public record ActorIdentity(UUID key, Revision revision, List<UUID> aliases, List<UUID> ended) {
  private static final int MAX_ALIASES = 6;
  static final int MAX_ENDED = 256;

  private static final ActorIdentity BLANK =
      new ActorIdentity(new UUID(0, 0), Revision.FIRST, List.of(), List.of());
  private static final Attachments.Key<ActorIdentity> KEY = new Attachments.Key<>();

  /** Null unless the actor has migrated, or has been in a cluster's save. */
  public static @Nullable ActorIdentity of(ActorRecord record) {
    return record.get(KEY);
  }

  /** As {@link #of}, with a blank identity in place of null. */
  static ActorIdentity orBlank(@Nullable ActorRecord record) {
    ActorIdentity identity = record == null ? null : of(record);
    return identity == null ? BLANK : identity;
  }

  public static void set(ActorRecord record, @Nullable ActorIdentity identity) {
    record.relations().set(KEY, identity);
  }

  public static ActorIdentity read(WireReader in) {
    return new ActorIdentity(
        in.uuid(), Revision.read(in), readKeys(in, MAX_ALIASES), readKeys(in, MAX_ENDED));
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
    return count == 0 ? List.of() : keys;
  }

  static void writeKeys(WireWriter out, Collection<UUID> keys) {
    out.varint(keys.size());
    keys.forEach(out::uuid);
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

  ActorIdentity afterLoad() {
    return new ActorIdentity(key, revision.afterLoad(), aliases, ended);
  }

  public ActorIdentity afterMigrations(int count) {
    return new ActorIdentity(key, revision.afterMigrations(count), aliases, ended);
  }

  private static List<UUID> appended(List<UUID> keys, UUID key, int limit) {
    List<UUID> more = new ArrayList<>(keys.subList(keys.size() < limit ? 0 : 1, keys.size()));
    more.add(key);
    return more;
  }
}
