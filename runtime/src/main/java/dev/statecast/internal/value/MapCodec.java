package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireNumbers.EntryField;
import dev.statecast.internal.schema.WireNumbers.MapField;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A map or a set, as one entry per changed or removed key. */
final class MapCodec extends CompositeCodec<MapValue> {
  // Stand-ins for the position of a key or a value.
  private static final int ABSENT = -1;
  private static final int SPLIT = -2;

  // The flags of an entry in the packed form.
  private static final int IS_REMOVED = 1;
  private static final int IS_APPENDED = 2;
  private static final int HAS_NULL_KEY = 4;
  private static final int HAS_NULL_VALUE = 8;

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
    List<MapEntry> sorted = map.sortedEntries();
    List<MapEntry> entries = sorted != null ? sorted : map.entries();
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      Field value = entry.value();
      if (hasChanged(entry, from)) {
        int start = beginEntry(out, entry);
        if (value != null) {
          ProtobufRows.writeField(out, entry, 0, value, from);
        }
        if (map.ordered && entry.placedStamp > from) {
          out.varintField(EntryField.APPENDED, 1);
        } else if (sorted != null && !complete && entry.placedStamp > from) {
          // A Java replica sorts for itself. A client in another language has no comparator.
          out.varintField(EntryField.PLACE, i + 1);
        }
        out.end(start);
      }
    }
  }

  private static boolean hasChanged(MapEntry entry, int since) {
    Field value = entry.value();
    return entry.placedStamp > since || (value != null && entry.stamp(0, value) > since);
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
    MapEntry entry =
        context.skipped == skippedBefore ? place(map, removed, appended, context) : null;
    if (entry != null && value != null) {
      readPart(in, start, valueAt, entry, value, context);
    }
  }

  /** Returns the entry with the probe's key, or null if no value is to be read for it. */
  private static @Nullable MapEntry place(
      MapValue map, boolean removed, boolean appended, Context context) {
    if (removed) {
      map.remove(context);
      return null;
    }
    MapEntry entry = map.putDecoded(context);
    if (entry == null) {
      // Keys that a newer peer tells apart by a field that is unknown here may be equal.
      context.unknown.accept("a second entry with an equal key in " + map.layout.name);
    } else if (appended) {
      map.moveToEnd(entry);
    }
    return entry;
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

  /** Whether it is complete, and then each entry as its flags, its key and its value. */
  @Override
  void packContent(WireWriter out, MapValue map, int since) {
    boolean complete = map.completeStamp > since;
    out.oneByte(complete ? 1 : 0);
    if (!complete && !map.tombstones.isEmpty()) {
      for (MapEntry removed : map.tombstones) {
        if (removed.placedStamp > since) {
          packEntry(out, removed, IS_REMOVED, null, since);
        }
      }
    }
    int from = complete ? 0 : since;
    List<MapEntry> entries = map.entries();
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      if (hasChanged(entry, from)) {
        int flags = map.ordered && entry.placedStamp > from ? IS_APPENDED : 0;
        packEntry(out, entry, flags, entry.value(), from);
      }
    }
  }

  private static void packEntry(
      WireWriter out, MapEntry entry, int flags, @Nullable Field value, int since) {
    Field key = entry.key();
    boolean hasNullKey = entry.isAbsent(0, key);
    boolean hasNullValue = value != null && entry.isAbsent(0, value);
    out.oneByte(flags | (hasNullKey ? HAS_NULL_KEY : 0) | (hasNullValue ? HAS_NULL_VALUE : 0));
    if (!hasNullKey) {
      key.codec.pack(out, entry, 0, key, 0);
    }
    if (value != null && !hasNullValue) {
      value.codec.pack(out, entry, 0, value, since);
    }
  }

  @Override
  boolean unpackContent(WireReader in, MapValue map, Field field, Context context) {
    boolean complete = in.oneByte() != 0;
    int heldBefore = map.heldEntries();
    map.beginDecoding();
    while (in.hasMore()) {
      context.heap.charge(HeapSize.ofEntry(map.layout), field.path);
      unpackEntry(in, map, context);
      checkSize(map.heldEntries() - heldBefore, field, context);
    }
    map.end(complete, context);
    checkSize(map.heldEntries(), field, context);
    return true;
  }

  private static void unpackEntry(WireReader in, MapValue map, Context context) {
    int flags = in.oneByte();
    boolean removed = (flags & IS_REMOVED) != 0;
    MapEntry probe = map.probe();
    Field value = removed ? null : probe.value();
    int changesBefore = context.changes;
    int skippedBefore = context.skipped;
    probe.unset(0, probe.key());
    unpackPart(in, (flags & HAS_NULL_KEY) != 0, probe, probe.key(), context);
    context.changes = changesBefore;
    if (context.skipped != skippedBefore || probe.stamp(0, probe.key()) == 0) {
      throw new MalformedException(map.layout.name + " has a key that its type cannot hold");
    }
    MapEntry entry = place(map, removed, (flags & IS_APPENDED) != 0, context);
    boolean hasNullValue = (flags & HAS_NULL_VALUE) != 0;
    if (value != null && entry != null) {
      unpackPart(in, hasNullValue, entry, value, context);
    } else if (value != null && !hasNullValue) {
      value.codec.skipPacked(in, value);
    }
  }

  private static void unpackPart(
      WireReader in, boolean isNull, MapEntry entry, Field part, Context context) {
    if (isNull) {
      ProtobufRows.readNull(entry, 0, part, context);
    } else {
      part.codec.unpack(in, entry, 0, part, context);
    }
  }
}
