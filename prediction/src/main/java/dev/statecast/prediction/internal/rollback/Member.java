package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Handle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object that is part of the state: a spawned actor, or one that a member's property holds, as
 * it may after its despawn. It is its own stored reference. That has an id in the place of a NetId,
 * which is the actor's first NetId if it came by a spawn.
 */
final class Member extends Handle {
  final MemberTable table;

  int row;

  /** The same for every object that has stood for it in the runs of its spawn's step. */
  Object lineage = new Object();

  /** Null while it is not in its table. */
  @Nullable Place place;

  /** Null while it is not spawned. */
  @Nullable ActorRecord record;

  /** Whether an undone step has changed its place, and the world has yet to follow. */
  boolean isMoved;

  /** The last search that has reached it from a spawned actor. */
  int reachedIn;

  Member(int id, Object actor, MemberTable table) {
    super(id, actor);
    this.table = table;
  }

  int id() {
    return netId;
  }

  Object actor() {
    return Objects.requireNonNull(actor);
  }
}
