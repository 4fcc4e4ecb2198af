package dev.statecast.internal.value;

import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stored map or set. It changes in passes: {@link #begin}, then for each entry fill {@link
 * #probe} with the key and {@link #put} or {@link #remove} it, then {@link #end}.
 *
 * <p>Order travels as "moved to the end": the entries placed after any stamp are always the last.
 */
public final class MapValue extends Composite {
  private static final int SPARE_TOMBSTONES = 64;

  /** Whether keys have come, gone or moved since a Java map was built from this. */
  public boolean keysChanged;

  /** What copies a Java map into this one, kept for reuse. */
  public @Nullable Object copier;

  /** Whether the order of the entries is to be kept. */
  boolean ordered;

  /** Whoever is behind this stamp is sent the whole map; 0 if only changes are held. */
  int completeStamp;

  /** Removed entries, oldest first. */
  final Set<MapEntry> tombstones = new LinkedHashSet<>();

  private final Layout layout;
  private final Map<MapEntry, MapEntry> index = new HashMap<>();
  private List<MapEntry> entries = new ArrayList<>();
  private List<MapEntry> met = new ArrayList<>();
  private @Nullable MapEntry probe;
  private int pass;

  /** The most entries that it has held, for which its tables still have room. */
  private int peak;

  /** The position after that of the last entry met, where the next one most likely is. */
  private int expected;

  private boolean keysTouched;

  MapValue(Layout layout, Context context) {
    this.layout = layout;
    completeStamp = context.keepsPartial ? 0 : context.stamp;
  }

  public List<MapEntry> entries() {
    return entries;
  }

  public boolean isOrdered() {
    return ordered;
  }

  public boolean isComplete() {
    return completeStamp != 0;
  }

  public void begin() {
    pass++;
    expected = 0;
    keysTouched = false;
    met.clear();
  }

  /** A spare entry, for the key to look for. */
  public MapEntry probe() {
    if (probe == null) {
      probe = new MapEntry(layout);
    }
    return probe;
  }

  /** The entry with the probe's key, added if need be; null if this pass has already met it. */
  public @Nullable MapEntry put(Context context) {
    MapEntry key = probe();
    MapEntry entry =
        expected < entries.size() && !keysTouched && entries.get(expected).equals(key)
            ? entries.get(expected)
            : index.get(key);
    if (entry == null) {
      entry = key;
      probe = null;
      entry.position = -1;
      entry.placedStamp = context.stamp;
      index.put(entry, entry);
      peak = Math.max(peak, index.size());
      tombstones.remove(entry);
    } else if (entry.seenPass == pass) {
      return null;
    } else {
      expected = entry.position + 1;
    }
    entry.seenPass = pass;
    met.add(entry);
    return entry;
  }

  /** Counts the other entries as met, since a pass that failed half way has not removed them. */
  public void keepUnmet() {
    for (MapEntry entry : entries) {
      if (entry.seenPass != pass) {
        entry.seenPass = pass;
        met.add(entry);
      }
    }
  }

  /** Ends a pass that met every entry of a Java map, in the map's own order. */
  public void endCapture(boolean keepOrder, Context context) {
    boolean moving = keepOrder && !ordered;
    int lastPosition = -1;
    for (int i = 0; i < met.size(); i++) {
      MapEntry entry = met.get(i);
      moving |= keepOrder && entry.position <= lastPosition;
      lastPosition = entry.position;
      if (moving || entry.position < 0) {
        entry.placedStamp = context.stamp;
        changeKeys(context);
      }
    }
    ordered = keepOrder;
    dropUnmet(context);
    List<MapEntry> old = entries;
    entries = met;
    met = old;
    finish();
  }

  /** Removes the entry with the probe's key. */
  void remove(Context context) {
    MapEntry entry = index.get(probe());
    if (entry != null) {
      bury(entry, context);
      keysTouched = true;
    } else if (!isComplete()) {
      bury(probe(), context);
      probe = null;
    }
  }

  void moveToEnd(MapEntry entry) {
    ordered = true;
    entry.movedPass = pass;
  }

  /** Ends a pass over a message, which names every entry only if it is complete. */
  void end(boolean complete, Context context) {
    if (complete) {
      dropUnmet(context);
    }
    for (int i = 0; i < met.size() && !keysTouched; i++) {
      keysTouched = goesLast(met.get(i));
    }
    if (complete || keysTouched) {
      reorder(context);
    }
    finish();
  }

  int heldEntries() {
    return index.size() + (isComplete() ? 0 : tombstones.size());
  }

  private boolean goesLast(MapEntry entry) {
    return entry.position < 0 || entry.movedPass == pass;
  }

  private void reorder(Context context) {
    List<MapEntry> next = new ArrayList<>(index.size());
    for (MapEntry entry : entries) {
      if (!goesLast(entry) && !entry.removed) {
        next.add(entry);
      }
    }
    int lastPosition = next.isEmpty() ? -1 : next.get(next.size() - 1).position;
    boolean moving = false;
    for (MapEntry entry : met) {
      if (goesLast(entry) && !entry.removed) {
        moving |= entry.position <= lastPosition;
        lastPosition = entry.position;
        if (moving) {
          entry.placedStamp = context.stamp;
          changeKeys(context);
        }
        next.add(entry);
      }
    }
    entries = next;
  }

  private void dropUnmet(Context context) {
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      if (entry.seenPass != pass && !entry.removed) {
        bury(entry, context);
      }
    }
    if (!isComplete()) {
      completeStamp = context.stamp;
    }
  }

  private void bury(MapEntry entry, Context context) {
    index.remove(entry);
    entry.removed = true;
    Field value = entry.value();
    if (value != null) {
      entry.unset(0, value);
    }
    entry.forgetBuilt();
    entry.placedStamp = context.stamp;
    tombstones.add(entry);
    changeKeys(context);
  }

  private void changeKeys(Context context) {
    keysChanged = true;
    context.changes++;
  }

  private void finish() {
    met.clear();
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).position = i;
    }
    // Past this many, the whole map is the shorter message for whoever has missed them all.
    while (isComplete() && tombstones.size() > entries.size() + SPARE_TOMBSTONES) {
      Iterator<MapEntry> oldest = tombstones.iterator();
      completeStamp = Math.max(completeStamp, oldest.next().placedStamp);
      oldest.remove();
    }
  }

  @Override
  boolean sameContent(Composite other) {
    if (!(other instanceof MapValue map) || map.entries.size() != entries.size()) {
      return false;
    }
    for (MapEntry entry : entries) {
      MapEntry twin = map.index.get(entry);
      if (twin == null
          || !entry.sameContent(twin)
          || (ordered && map.ordered && twin.position != entry.position)) {
        return false;
      }
    }
    return true;
  }

  @Override
  long heapSize() {
    long bytes = HeapSize.MAP + (long) (peak - entries.size()) * HeapSize.BUCKET;
    for (MapEntry entry : entries) {
      bytes += HeapSize.ofEntry(layout) + HeapSize.of(entry, 0);
    }
    for (MapEntry removed : tombstones) {
      bytes += HeapSize.ofEntry(layout) + HeapSize.of(removed, 0);
    }
    return bytes;
  }

  @Override
  int contentHash() {
    int hash = 0;
    for (MapEntry entry : entries) {
      hash += entry.contentHash();
    }
    return hash;
  }

  @Override
  boolean visitReferences(ReferenceVisitor visitor, Context context) {
    int changesBefore = context.changes;
    begin();
    // A key must not change while it is in the index, so its whole entry goes instead.
    ReferenceVisitor ofKeys =
        handle -> {
          Verdict verdict = visitor.visit(handle);
          keysTouched |= verdict == Verdict.CLEAR;
          return verdict == Verdict.KEEP ? verdict : Verdict.REFRESH;
        };
    boolean removed = false;
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      Field value = entry.value();
      keysTouched = false;
      keysChanged |= entry.visitReferences(0, entry.key(), ofKeys, context);
      if (keysTouched) {
        bury(entry, context);
        removed = true;
      } else if (value != null) {
        entry.visitReferences(0, value, visitor, context);
      }
    }
    if (removed) {
      reorder(context);
      finish();
    }
    return context.changes != changesBefore;
  }

  @Override
  public void age(int by) {
    completeStamp = Stamps.aged(completeStamp, by);
    entries.forEach(entry -> entry.age(by));
    tombstones.forEach(entry -> entry.age(by));
    probe = null;
  }
}
