package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireNumbers.EntryField;
import dev.statecast.internal.schema.WireNumbers.MapField;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;

/** A map or a set, as one entry per changed or removed key. */
final class MapCodec extends CompositeCodec<MapValue> {
  // Stand-ins for the position of a key or a value.
  private static final int ABSENT = -1;
  private static final int SPLIT = -2;

  MapCodec(Layout layout) {
    super(() -> layout);
  }

  @Override
  public MapValue create(Context context) {
    return new MapValue(layout(), context);
  }

  @Override
  long emptySize() {
    return HeapSize.MAP;
  }

  @Override
  void writeContent(WireWriter out, MapValue map, int since) {
    boolean complete = map.completeStamp > since;
    if (complete) {
      out.varintField(MapField.COMPLETE, 1);
    } else if (!map.tombstones.isEmpty()) {
      writeRemovals(out, map, since);
    }
    int from = complete ? 0 : since;
    List<MapEntry> entries = map.entries();
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      Field value = entry.value();
      boolean placed = entry.placedStamp > from;
      if (placed || (value != null && entry.stamp(0, value) > from)) {
        int start = beginEntry(out, entry);
        if (value != null) {
          ProtobufRows.writeField(out, entry, 0, value, from);
        }
        if (placed && map.ordered) {
          out.varintField(EntryField.APPENDED, 1);
        }
        out.end(start);
      }
    }
  }

  private static void writeRemovals(WireWriter out, MapValue map, int since) {
    for (MapEntry removed : map.tombstones) {
      if (removed.placedStamp > since) {
        int start = beginEntry(out, removed);
        out.varintField(EntryField.REMOVED, 1);
        out.end(start);
      }
    }
  }

  private static int beginEntry(WireWriter out, MapEntry entry) {
    int start = out.beginField(MapField.ENTRIES);
    ProtobufRows.writeField(out, entry, 0, entry.key(), 0);
    return start;
  }

  @Override
  boolean readContent(WireReader in, MapValue map, Field field, Context context) {
    boolean complete = false;
    int heldBefore = map.heldEntries();
    map.beginDecoding();
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(MapField.COMPLETE, Tags.VARINT)) {
        complete = in.varint64() != 0;
      } else if (tag == Tags.of(MapField.ENTRIES, Tags.DELIMITED)) {
        context.heap.charge(HeapSize.ofEntry(map.layout), field.path);
        int outer = in.enter();
        readEntry(in, map, context);
        in.leave(outer);
        checkSize(map.heldEntries() - heldBefore, field, context);
      } else {
        in.skip(tag);
      }
    }
    map.end(complete, context);
    checkSize(map.heldEntries(), field, context);
    return true;
  }

  private void readEntry(WireReader in, MapValue map, Context context) {
    MapEntry probe = map.probe();
    Field key = probe.key();
    Field value = probe.value();
    int start = in.position();
    int keyAt = ABSENT;
    int valueAt = ABSENT;
    boolean removed = false;
    boolean appended = false;
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(EntryField.REMOVED, Tags.VARINT)) {
        removed = in.varint64() != 0;
      } else if (tag == Tags.of(EntryField.APPENDED, Tags.VARINT)) {
        appended = in.varint64() != 0;
      } else {
        keyAt = tag == key.tag ? locate(in, key, keyAt) : keyAt;
        valueAt = value != null && tag == value.tag ? locate(in, value, valueAt) : valueAt;
        in.skip(tag);
      }
    }
    int changesBefore = context.changes;
    int skippedBefore = context.skipped;
    probe.unset(0, key);
    readPart(in, start, keyAt, probe, key, context);
    context.changes = changesBefore;
    if (context.skipped != skippedBefore) {
      return;
    } else if (removed) {
      map.remove(context);
      return;
    }
    MapEntry entry = map.putDecoded(context);
    if (entry == null) {
      // Keys that a newer peer tells apart by a field that is unknown here may be equal.
      context.unknown.accept("a second entry with an equal key in " + map.layout.name);
      return;
    }
    if (appended) {
      map.moveToEnd(entry);
    }
    if (value != null) {
      readPart(in, start, valueAt, entry, value, context);
    }
  }

  /** Where a key or a value is to be read, given one more occurrence of it. */
  private static int locate(WireReader in, Field part, int earlier) {
    return earlier != ABSENT && part.codec instanceof CompositeCodec ? SPLIT : in.position();
  }

  /** Reads an entry's key or value, which is null if it is absent. */
  private static void readPart(
      WireReader in, int start, int at, MapEntry entry, Field part, Context context) {
    if (at == ABSENT) {
      ProtobufRows.readNull(entry, 0, part, context);
    } else if (at == SPLIT) {
      ProtobufRows.readField(
          SplitMessages.join(in, start, part.tag, context), entry, 0, part, context);
    } else {
      in.seek(at);
      ProtobufRows.readField(in, entry, 0, part, context);
    }
  }
}
