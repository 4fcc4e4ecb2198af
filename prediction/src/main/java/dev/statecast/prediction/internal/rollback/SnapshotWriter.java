package dev.statecast.prediction.internal.rollback;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.save.ValueWriter;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes every member with its place, and then their values in the form that saves have. */
final class SnapshotWriter {
  /** A snapshot holds the index of how a child is held, so this order stays. */
  static final List<@Nullable Condition> HELD_AS =
      Arrays.asList(null, Condition.ALWAYS, Condition.OWNER_ONLY, Condition.SERVER_ONLY);

  private SnapshotWriter() {}

  static void write(Members members, long checksum, WireWriter out) {
    out.fixed64(checksum);
    out.varint(members.lastId);
    out.varint(members.tables.size());
    for (MemberTable table : members.tables) {
      out.varint(table.model.number);
      out.varint(table.rows.size());
      for (Member member : table.rows) {
        Place place = Objects.requireNonNull(member.place);
        out.varint(member.id());
        out.varint(place.netId());
        out.varint(place.parentId());
        out.oneByte(HELD_AS.indexOf(place.heldAs()) << 1 | (place.isTransient() ? 1 : 0));
        out.oneByte(place.player() - WorldHistory.NO_PLAYER);
      }
    }
    ValueWriter values = new ValueWriter(out, 0);
    List<Rows> layers = new ArrayList<>();
    for (MemberTable table : members.tables) {
      for (LayerCopy layer : table.layers) {
        layers.add(layer.kept);
        for (int row = 0; row < layer.size(); row++) {
          values.writeRow(layer.kept, row);
        }
      }
    }
    SharedValues.write(layers, out);
  }
}
