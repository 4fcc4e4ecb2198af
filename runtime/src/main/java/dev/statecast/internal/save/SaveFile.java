package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.internal.identity.FamilySnapshot;
import dev.statecast.internal.identity.SavedMigrations;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.save.file.Blocks;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A save whose checksums are right, as a walk over its actors. Needs no game class. */
final class SaveFile {
  /** Takes each actor, and reads all of its values but the gaps. */
  interface Visitor {
    /** The parent is the number of an earlier actor, or 0. */
    void visit(SavedClass saved, int parent, ActorHeader header, Gaps gaps, ValueReader values)
        throws IOException;
  }

  final SavedSchema schema;
  final PlacementTable places;
  final SavedMigrations handovers;

  /** Version 1 says nothing of conditions, components, channels or dormancy. */
  final boolean isVersion1;

  /** See {@link FamilySnapshot#abroad}. Null for a save from a file or a stream. */
  final @Nullable Set<UUID> abroad;

  private final int actorCount;
  private final List<byte[]> blocks;
  private final WireReader in = new WireReader();
  private final Map<Layout, Rows> firstRows = new HashMap<>();
  private final Map<Field, Rows> firstValues = new HashMap<>();

  SaveFile(Blocks read, Limits limits) throws SaveException {
    this(read.payloads(), read.version() == 1, null, limits);
  }

  SaveFile(FamilySnapshot snapshot, Limits limits) throws SaveException {
    this(List.of(snapshot.head(), snapshot.actors()), false, snapshot, limits);
  }

  /** Without a snapshot, the first block has the description. */
  private SaveFile(
      List<byte[]> blocks, boolean isVersion1, @Nullable FamilySnapshot snapshot, Limits limits)
      throws SaveException {
    this.blocks = blocks;
    this.isVersion1 = isVersion1;
    abroad = snapshot == null ? null : snapshot.abroad();
    try {
      byte[] head = blocks.isEmpty() ? new byte[0] : blocks.get(0);
      actorCount = in.wrap(head, 0, head.length).varint();
      schema =
          new SavedSchema(
              snapshot != null ? snapshot.description() : in.string(SavedSchema.MAX_BYTES));
      places = isVersion1 ? new PlacementTable() : PlacementTable.read(in, limits);
      handovers =
          isVersion1 ? new SavedMigrations() : SavedMigrations.read(in.bytes(Integer.MAX_VALUE));
    } catch (MalformedException | DescriptionException e) {
      throw unreadable("its description", e);
    }
    if (actorCount < 0 || in.hasMore()) {
      throw wrongCount();
    }
  }

  /**
   * The count that it claims, as far as its bytes could hold so many: a class and a parent each.
   */
  int likelyActorCount() {
    return (int) Math.min(actorCount, blocks.stream().mapToLong(block -> block.length).sum() / 2);
  }

  void forEachActor(Context context, Visitor visitor) throws IOException {
    ValueReader values = new ValueReader(in, context, actorCount, !isVersion1);
    int number = 0;
    try {
      for (byte[] block : blocks.subList(1, blocks.size())) {
        in.wrap(block, 0, block.length);
        while (in.hasMore()) {
          if (++number > actorCount) {
            throw wrongCount();
          }
          SavedClass saved = schema.byNumber(in.varint());
          int parent = in.varint();
          if (parent < 0 || parent >= number) {
            throw new MalformedException("its parent does not come before it");
          }
          int flags = isVersion1 ? 0 : in.varint();
          ActorHeader header = ActorHeader.read(flags, in, places);
          Gaps gaps =
              (flags & ActorHeader.HAS_GAPS) == 0
                  ? Gaps.NONE
                  : Gaps.read(in, saved.fields().size());
          firstValues.clear();
          if ((flags & ActorHeader.HAS_FIRST_VALUES) != 0) {
            readFirstValues(saved, values);
          }
          visitor.visit(saved, parent, header, gaps, values);
        }
      }
    } catch (MalformedException | DescriptionException e) {
      throw unreadable("actor " + number, e);
    }
    if (number != actorCount) {
      throw wrongCount();
    }
  }

  /** The row with a property's first value, if the actor that is being visited has one. */
  @Nullable Rows firstValue(Field saved) {
    return firstValues.isEmpty() ? null : firstValues.get(saved);
  }

  private void readFirstValues(SavedClass saved, ValueReader values) {
    BitSet places = BitSet.valueOf(in.bytes(saved.fields().size()));
    if (places.length() > saved.fields().size()) {
      throw new MalformedException("it has a first value for a property that its class lacks");
    }
    int place = 0;
    for (Layout layout : saved.layouts()) {
      for (Field field : layout.fields) {
        if (places.get(place++)) {
          Rows rows = firstRows.computeIfAbsent(layout, same -> new Rows(layout, 1));
          rows.unset(0, field);
          values.read(rows, 0, field);
          firstValues.put(field, rows);
        }
      }
    }
  }

  private SaveException wrongCount() {
    return new SaveException("the save is corrupt: it does not hold " + actorCount + " actors");
  }

  private static SaveException unreadable(String where, RuntimeException cause) {
    return new SaveException(
        "cannot read the save, in " + where + ": " + cause.getMessage(), cause);
  }
}
