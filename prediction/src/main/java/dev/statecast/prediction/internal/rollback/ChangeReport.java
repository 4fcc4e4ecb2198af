package dev.statecast.prediction.internal.rollback;

import dev.statecast.NetId;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Utf8;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A step's changes in a form for another peer: sorted, each with a hash and with its text before
 * and after. Two worlds that were equal before a step can differ only in what one of them has
 * changed.
 */
public final class ChangeReport {
  /** A step that would take more has no report. */
  public static final int MAX_BYTES = 8 << 20;

  /** Past this, changes come without their texts. */
  private static final int MAX_TEXT_BYTES = MAX_BYTES / 2;

  private static final int MAX_VALUE_CHARS = 256 << 10;
  private static final String ABSENT = "absent";
  private static final String TOO_LONG = "(left out)";

  /** The key of the count of spawns, which follows every actor's. */
  private static final long SPAWNS = -1;

  /** A key is a member's id and then 0 for its place, or a {@link Column#key}. */
  private record Line(long key, int classNumber, long hash, String before, String after) {
    static @Nullable Line read(WireReader in) {
      return !in.hasMore()
          ? null
          : new Line(
              in.fixed64(), in.varint(), in.fixed64(), in.string(MAX_BYTES), in.string(MAX_BYTES));
    }

    void write(WireWriter out) {
      out.fixed64(key);
      out.varint(classNumber);
      out.fixed64(hash);
      out.string(before);
      out.string(after);
    }
  }

  private ChangeReport() {}

  /** Empty if it would be too large. */
  static byte[] of(StepChanges changes, List<Column> columns) {
    // A member that comes or goes has several changes of one thing: here the first and the last.
    Map<Long, int[]> byKey = new TreeMap<>(Long::compareUnsigned);
    for (int i = 0; i < changes.size(); i++) {
      int first = i;
      long key =
          (long) changes.id(i) << Integer.SIZE
              | (changes.isPlace(i) ? 0 : columns.get(changes.column(i)).key());
      byKey.computeIfAbsent(key, same -> new int[] {first, 0})[1] = i;
    }
    WireWriter out = new WireWriter();
    for (Map.Entry<Long, int[]> entry : byKey.entrySet()) {
      int first = entry.getValue()[0];
      int last = entry.getValue()[1];
      long hash = Checksums.term(changes, last, true, columns);
      if (hash != Checksums.term(changes, first, false, columns)
          && !changes.has(last, StepChanges.NO_AFTER)) {
        ClassModel model =
            changes.isPlace(last)
                ? changes.member(last).table.model
                : columns.get(changes.column(last)).model();
        boolean hasRoom = out.size() < MAX_TEXT_BYTES;
        String before = hasRoom ? text(changes, first, false, columns) : TOO_LONG;
        String after = hasRoom ? text(changes, last, true, columns) : TOO_LONG;
        new Line(entry.getKey(), model.number, hash, before, after).write(out);
      }
    }
    String spawns = Integer.toUnsignedString(changes.lastIdAfter - changes.lastIdBefore);
    new Line(SPAWNS, 0, changes.lastIdAfter, "0", spawns).write(out);
    return out.size() > MAX_BYTES ? new byte[0] : out.toByteArray();
  }

  /** Null if they are the same. Throws {@link MalformedException} if theirs is no report. */
  static @Nullable Difference compare(
      byte[] ours, byte[] theirs, SchemaModel schema, Members members) {
    if (ours.length == 0 || theirs.length == 0) {
      return Difference.UNKNOWN;
    }
    WireReader ourLines = WireReader.of(ours);
    WireReader theirLines = WireReader.of(theirs);
    for (Line our = Line.read(ourLines); our != null; our = Line.read(ourLines)) {
      Line their = Line.read(theirLines);
      int order = their == null ? -1 : Long.compareUnsigned(our.key, their.key);
      if (their == null || order < 0) {
        return difference(our, our.after, our.before, schema, members);
      } else if (order > 0) {
        return difference(their, their.before, their.after, schema, members);
      } else if (our.hash != their.hash) {
        return difference(our, our.after, their.after, schema, members);
      }
    }
    return null;
  }

  private static Difference difference(
      Line line, String ours, String theirs, SchemaModel schema, Members members) {
    if (line.key == SPAWNS) {
      return new Difference(NetId.NONE, "", "the number of spawns", ours, theirs);
    }
    ClassModel model = schema.byNumber(line.classNumber);
    Field field =
        model == null || (int) line.key == 0 ? null : Column.fieldOf(model, (int) line.key);
    if (model == null || (field == null && (int) line.key != 0)) {
      throw new MalformedException("a report names a property that is not in the schema");
    }
    int netId = netIdOf((int) (line.key >>> Integer.SIZE), model, members);
    return new Difference(
        netId, model.name, field == null ? "the actor" : field.path, ours, theirs);
  }

  private static int netIdOf(int id, ClassModel model, Members members) {
    MemberTable table = members.tableOf(model);
    for (Member member : table == null ? List.<Member>of() : table.rows) {
      if (member.id() == id && member.record != null) {
        return member.record.netId;
      }
    }
    return model.fixedNetId != 0 ? model.fixedNetId : id;
  }

  private static String text(
      StepChanges changes, int change, boolean isAfter, List<Column> columns) {
    if (changes.isPlace(change)) {
      Place place = changes.place(change, isAfter);
      return place == null ? ABSENT : "a " + changes.member(change).table.model.name + " " + place;
    } else if (!isAfter && changes.has(change, StepChanges.NO_BEFORE)) {
      return ABSENT;
    }
    Column column = columns.get(changes.column(change));
    Rows cell = new Rows(column.layer().layout, 1);
    if (column.field().words > 0) {
      cell.putBits(0, column.field(), changes.bits(change, isAfter));
    } else {
      cell.putObject(0, column.field(), changes.object(change, isAfter));
    }
    String text = JsonPrinter.print(cell, 0, column.field());
    return text.length() <= MAX_VALUE_CHARS
        ? text
        : Utf8.wellFormed(text.substring(0, MAX_VALUE_CHARS)) + "...";
  }
}
