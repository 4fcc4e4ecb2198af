package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a save says of an actor beside its class, its parent and its values. A part is null where it
 * has its default.
 *
 * @param heldAs the condition of the secret component property that held the actor
 * @param secrecy the widest audience that a hidden actor may have
 * @param dormant whether it is dormant, if that differs from how its class starts
 * @param placement its channels and cell, if it is a root and not just in the global channel
 * @param identity what a cluster's servers know it by, across their saves
 */
record ActorHeader(
    @Nullable Condition heldAs,
    @Nullable Condition secrecy,
    @Nullable Boolean dormant,
    @Nullable Placement placement,
    @Nullable ActorIdentity identity) {
  static final ActorHeader DEFAULT = new ActorHeader(null, null, null, null, null);

  private static final int SECRECY_MASK = 3;
  private static final int SECRECY_SHIFT = 2;
  private static final int DORMANT = 1 << 4;
  private static final int AWAKE = 1 << 5;
  private static final int PLACED = 1 << 6;
  private static final int IDENTIFIED = 1 << 7;

  /** Set by the caller, whose {@link Gaps} follow. */
  static final int HAS_GAPS = 1 << 8;

  /** Set by the caller, whose first values follow. */
  static final int HAS_FIRST_VALUES = 1 << 9;

  static ActorHeader of(
      ActorRecord record,
      boolean isRoot,
      @Nullable Placement placement,
      @Nullable ActorIdentity identity) {
    Condition heldAs = isRoot ? null : Secrecy.narrower(record.heldAs(), null);
    boolean dormant = record.dormant;
    boolean deviates = record.isAtHome() && dormant != record.model().dormant;
    return record.audience() == null && !deviates && placement == null && identity == null
        ? DEFAULT
        : new ActorHeader(heldAs, record.secrecy(), deviates ? dormant : null, placement, identity);
  }

  static ActorHeader read(int flags, WireReader in, PlacementTable places) {
    if (flags == 0) {
      return DEFAULT;
    } else if (flags < 0 || flags >= 2 * HAS_FIRST_VALUES) {
      throw new MalformedException("it has flags that are not known");
    }
    return new ActorHeader(
        Secrecy.ofNumber(flags & SECRECY_MASK),
        Secrecy.ofNumber(flags >> SECRECY_SHIFT & SECRECY_MASK),
        (flags & (DORMANT | AWAKE)) == 0 ? null : (flags & DORMANT) != 0,
        (flags & PLACED) == 0 ? null : places.readPlacement(in),
        (flags & IDENTIFIED) == 0 ? null : ActorIdentity.read(in));
  }

  void write(WireWriter out, int moreFlags, PlacementTable places) {
    out.varint(
        moreFlags
            | Secrecy.numberOf(heldAs)
            | Secrecy.numberOf(secrecy) << SECRECY_SHIFT
            | (dormant == null ? 0 : dormant ? DORMANT : AWAKE)
            | (placement == null ? 0 : PLACED)
            | (identity == null ? 0 : IDENTIFIED));
    if (placement != null) {
      places.writePlacement(out, placement);
    }
    if (identity != null) {
      identity.write(out);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Most headers are that very object.
  boolean isDefault() {
    return this == DEFAULT || equals(DEFAULT);
  }

  ActorHeader withHeldAs(@Nullable Condition condition) {
    return new ActorHeader(condition, secrecy, dormant, placement, identity);
  }

  ActorHeader hiddenAs(@Nullable Condition condition) {
    return Secrecy.hidesMore(condition, secrecy)
        ? new ActorHeader(heldAs, condition, dormant, placement, identity)
        : this;
  }

  /** For a child that takes the place of a parent which is left out. */
  ActorHeader inPlaceOf(ActorHeader parent) {
    return new ActorHeader(heldAs, secrecy, dormant, parent.placement, identity)
        .hiddenAs(Secrecy.narrower(parent.heldAs, parent.secrecy));
  }
}
