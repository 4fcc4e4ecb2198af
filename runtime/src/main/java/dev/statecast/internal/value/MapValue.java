package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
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

  /** What it took to put every key into the Java map, in {@link Context#steps}. */
  public long stepsToFill;

  /** Whether the entries are in the order of a sorted Java map, from which they were copied. */
  public boolean isSorted;

  /** Whether the order of the entries is to be kept. */
  boolean ordered;

  /** A subscriber that is behind this stamp is sent the whole map; 0 if only changes are held. */
  int completeStamp;

  /** Removed entries, oldest first. */
  final Set<MapEntry> tombstones = new LinkedHashSet<>();

  final Layout layout;
  private final Map<MapEntry, MapEntry> index = new HashMap<>();

  /** So that a small change takes little time, an entry that goes or moves leaves a gap behind. */
  private List<MapEntry> entries = new ArrayList<>();

  private boolean hasGaps;

  /** The entries that this pass has visited, in its order. */
  private List<MapEntry> visited = new ArrayList<>();

  private @Nullable MapEntry probe;
  private int pass;

  /** The most entries that it has held, for which its tables still have room. */
  private int peak;

  /** The position after that of the last entry visited, where the next one most likely is. */
  private int expected;

  /** The last pass in which the undo log was told of the keys. */
  private int loggedPass;

  /** Set by the visitor of a key: a reference in it is to be cleared. */
  private boolean clearsKey;

  MapValue(Layout layout, Context context) {
    this.layout = layout;
    completeStamp = context.keepsPartial ? 0 : context.stamp;
  }

  public List<MapEntry> entries() {
    closeGaps();
    return entries;
  }

  /**
   * The entries in the order of the sorted Java map that they were copied from or built into; null
   * if there is none. A relay's have come in any order, and only its replica has sorted them.
   */
  @Nullable List<MapEntry> sortedEntries() {
    if (isSorted) {
      return entries();
    } else if (ordered
        || !(built instanceof SortedSet
            || built instanceof SortedMap
            || built instanceof EnumSet
            || built instanceof EnumMap)) {
      return null;
    }
    IdentityHashMap<Object, Integer> ranks = new IdentityHashMap<>();
    for (Object key : built instanceof Map<?, ?> map ? map.keySet() : (Set<?>) built) {
      ranks.put(key, ranks.size());
    }
    List<MapEntry> sorted = new ArrayList<>(entries());
    sorted.sort(Comparator.comparingInt(entry -> ranks.getOrDefault(entry.builtKey, ranks.size())));
    return sorted;
  }

  public boolean isOrdered() {
    return ordered;
  }

  @Override
  public boolean isComplete() {
    return completeStamp != 0;
  }

  public MapValue emptyLike(Context context) {
    return new MapValue(layout, context);
  }

  public void begin() {
    closeGaps();
    expected = 0;
    beginDecoding();
  }

  /** A spare entry, for the key to look for. */
  public MapEntry probe() {
    if (probe == null) {
      probe = new MapEntry(layout);
    }
    return probe;
  }

  /** As {@link #probe}, preset with the likely next string key, to skip validating that. */
  public MapEntry expectingProbe() {
    MapEntry spare = probe();
    Field key = spare.key();
    if (key.type.kind() == WireType.Kind.STRING && expected < entries.size()) {
      spare.putObject(0, key, entries.get(expected).object(0, key));
    }
    return spare;
  }

  /** The entry with the key of an entry of the same layout. */
  public @Nullable MapEntry find(MapEntry key) {
    return index.get(key);
  }

  /** The entry with the probe's key, added if need be; null if this pass has already visited it. */
  public @Nullable MapEntry put(Context context) {
    MapEntry key = probe();
    boolean isExpected = expected < entries.size() && key.equals(entries.get(expected));
    return visit(isExpected ? entries.get(expected) : index.get(key), context);
  }

  /** Forgets the keys that this pass has added, so that another can take its place. */
  public void abandonPass(Context context) {
    restore(entries, ordered, context);
    changeKeys(context);
  }

  /** Has each key of this pass sent with its place. Peers hold a hash map's in any order. */
  public void placeAll(Context context) {
    for (int i = 0; i < visited.size(); i++) {
      visited.get(i).placedStamp = context.stamp;
      changeKeys(context);
    }
  }

  /** Ends a pass that visited every entry of a Java map, in the map's own order. */
  public void endCapture(boolean keepOrder, Context context) {
    boolean moving = keepOrder && !ordered;
    int lastPosition = -1;
    for (int i = 0; i < visited.size(); i++) {
      MapEntry entry = visited.get(i);
      moving |= keepOrder && entry.position <= lastPosition;
      boolean isPlaced = moving || entry.position < 0 || (isSorted && isOutOfLine(i, lastPosition));
      lastPosition = isSorted && isPlaced ? lastPosition : entry.position;
      if (isPlaced) {
        entry.placedStamp = context.stamp;
        changeKeys(context);
      }
      entry.position = i;
    }
    removeUnvisited(context);
    ordered = keepOrder;
    // The old list stays as it is until the next pass, for the undo log.
    List<MapEntry> old = entries;
    entries = visited;
    visited = old;
    hasGaps = false;
    forgetOldRemovals();
  }

  /**
   * Whether a sorted map's key has moved, as one that is an actor may. It has if it was before the
   * last that stays, or has jumped ahead of the next. So one move places one entry.
   */
  private boolean isOutOfLine(int index, int lastPosition) {
    int position = visited.get(index).position;
    int next = index + 1 < visited.size() ? visited.get(index + 1).position : position;
    return position < lastPosition || (next > lastPosition && next < position);
  }

  /** Starts a pass over a message, which takes time only for the entries that it names. */
  void beginDecoding() {
    pass++;
    visited.clear();
  }

  /** As {@link #put}, in a pass over a message. */
  @Nullable MapEntry putDecoded(Context context) {
    return visit(index.get(probe()), context);
  }

  /** Removes the entry with the probe's key. */
  void remove(Context context) {
    MapEntry entry = index.get(probe());
    if (entry != null) {
      addTombstone(entry, context);
    } else if (!isComplete()) {
      addTombstone(probe(), context);
      probe = null;
    }
  }

  void moveToEnd(MapEntry entry) {
    ordered = true;
    entry.movedPass = pass;
  }

  /** Ends a pass over a message, which names every entry only if it is complete. */
  void end(boolean complete, Context context) {
    isSorted = false;
    if (complete) {
      removeUnvisited(context);
    }
    appendMoved(context);
    visited.clear();
    if (entries.size() > 2 * index.size()) {
      closeGaps();
    }
    forgetOldRemovals();
  }

  /** Goes back to earlier entries. Whoever is behind is then sent the whole map. */
  @SuppressWarnings("ReferenceEquality") // The two lists take turns.
  void restore(List<MapEntry> earlier, boolean wasOrdered, Context context) {
    if (earlier != entries) {
      visited = entries;
      entries = earlier;
    }
    ordered = wasOrdered;
    hasGaps = false;
    index.clear();
    tombstones.clear();
    completeStamp = context.stamp;
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      entry.position = i;
      entry.removed = false;
      index.put(entry, entry);
    }
  }

  int heldEntries() {
    return index.size() + (isComplete() ? 0 : tombstones.size());
  }

  private @Nullable MapEntry visit(@Nullable MapEntry known, Context context) {
    MapEntry entry = known;
    if (entry == null) {
      logKeys(context);
      entry = probe();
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
    visited.add(entry);
    return entry;
  }

  private boolean goesLast(MapEntry entry) {
    return entry.position < 0 || entry.movedPass == pass;
  }

  /** Puts the new and the moved entries last. Those that were last already have not changed. */
  private void appendMoved(Context context) {
    int lastPosition = entries.size() - 1;
    while (lastPosition >= 0 && (isGap(lastPosition) || goesLast(entries.get(lastPosition)))) {
      entries.remove(lastPosition--);
    }
    boolean moving = false;
    for (int i = 0; i < visited.size(); i++) {
      MapEntry entry = visited.get(i);
      if (goesLast(entry) && !entry.removed) {
        moving |= entry.position <= lastPosition;
        lastPosition = entry.position;
        if (moving) {
          entry.placedStamp = context.stamp;
          hasGaps |= entry.position >= 0;
          changeKeys(context);
        }
        entry.position = entries.size();
        entries.add(entry);
      }
    }
  }

  private boolean isGap(int position) {
    MapEntry entry = entries.get(position);
    return entry.removed || entry.position != position;
  }

  private void closeGaps() {
    if (!hasGaps) {
      return;
    }
    int size = 0;
    for (int position = 0; position < entries.size(); position++) {
      if (!isGap(position)) {
        MapEntry entry = entries.get(position);
        entry.position = size;
        entries.set(size++, entry);
      }
    }
    while (entries.size() > size) {
      entries.remove(entries.size() - 1);
    }
    hasGaps = false;
  }

  private void removeUnvisited(Context context) {
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      if (entry.seenPass != pass && !entry.removed) {
        addTombstone(entry, context);
      }
    }
    if (!isComplete()) {
      completeStamp = context.stamp;
    }
  }

  private void addTombstone(MapEntry entry, Context context) {
    changeKeys(context);
    index.remove(entry);
    entry.removed = true;
    hasGaps = true;
    Field value = entry.value();
    if (value != null) {
      context.undo.value(entry, 0, value);
      entry.unset(0, value);
    }
    entry.forgetBuilt();
    entry.placedStamp = context.stamp;
    tombstones.add(entry);
  }

  private void changeKeys(Context context) {
    logKeys(context);
    keysChanged = true;
    context.changes++;
  }

  private void logKeys(Context context) {
    if (loggedPass != pass) {
      loggedPass = pass;
      context.undo.keys(this, entries);
    }
  }

  /** Drops tombstones once the whole map is the shorter message for a peer that missed them all. */
  private void forgetOldRemovals() {
    while (isComplete() && tombstones.size() > index.size() + SPARE_TOMBSTONES) {
      Iterator<MapEntry> oldest = tombstones.iterator();
      completeStamp = Math.max(completeStamp, oldest.next().placedStamp);
      oldest.remove();
    }
  }

  @Override
  boolean sameContent(Composite other) {
    if (!(other instanceof MapValue map) || map.entries().size() != entries().size()) {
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
    closeGaps();
    long bytes = HeapSize.MAP + (long) (peak - entries.size()) * HeapSize.BUCKET;
    for (MapEntry entry : entries) {
      bytes += HeapSize.ofEntry(layout) + HeapSize.of(entry, 0);
    }
    for (MapEntry removed : tombstones) {
      bytes += HeapSize.ofTombstone(layout) + HeapSize.of(removed, 0);
    }
    return bytes;
  }

  /** Two orders of the same entries are different keys, and so must not collide. */
  @Override
  int contentHash() {
    int hash = 0;
    for (MapEntry entry : entries()) {
      hash = ordered ? Values.mix(hash, entry.contentHash()) : hash + entry.contentHash();
    }
    return Values.mix(hash, entries.size());
  }

  @Override
  boolean visitReferences(ReferenceVisitor visitor, Context context) {
    int changesBefore = context.changes;
    closeGaps();
    // A key must not change while it is in the index, so its whole entry goes instead.
    ReferenceVisitor ofKeys =
        handle -> {
          Verdict verdict = visitor.visit(handle);
          clearsKey |= verdict == Verdict.CLEAR;
          return verdict == Verdict.KEEP ? verdict : Verdict.REFRESH;
        };
    for (int i = 0; i < entries.size(); i++) {
      MapEntry entry = entries.get(i);
      Field value = entry.value();
      clearsKey = false;
      keysChanged |= entry.visitReferences(0, entry.key(), ofKeys, context);
      if (clearsKey) {
        addTombstone(entry, context);
      } else if (value != null) {
        entry.visitReferences(0, value, visitor, context);
      }
    }
    forgetOldRemovals();
    return context.changes != changesBefore;
  }

  @Override
  public void age(int by) {
    completeStamp = Stamps.aged(completeStamp, by);
    entries().forEach(entry -> entry.age(by));
    tombstones.forEach(entry -> entry.age(by));
    probe = null;
  }
}
