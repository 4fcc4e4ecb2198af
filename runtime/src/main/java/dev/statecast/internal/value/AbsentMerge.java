package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries the game's changes over to a value of which it has only a part, because some references
 * in it are to actors that are absent. It is a three-way merge: of the <i>whole</i> value, of what
 * the game was <i>shown</i> of it, and of what the game has <i>now</i>.
 */
public final class AbsentMerge {
  /** One stored value. Two are equal if their contents are. */
  public record Cell(Rows rows, int row, Field field) {
    @Nullable Object object() {
      return field.words == 0 ? rows.object(row, field) : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Cell cell && rows.sameValue(row, field, cell.rows, cell.row);
    }

    @Override
    public int hashCode() {
      return rows.valueHash(row, field);
    }
  }

  /** An element of the result: its place in each of the three collections, or -1. */
  private record Element(int now, int shown, int whole) {}

  private final Context context;
  private final IntPredicate isAbsent;

  /**
   * @param context that of the result
   * @param isAbsent whether the actor with a NetId was absent when the game was shown the value
   */
  public AbsentMerge(Context context, IntPredicate isAbsent) {
    this.context = context;
    this.isAbsent = isAbsent;
  }

  /** Makes one stored value equal to another, and stamps what differed. */
  public static void copy(Cell from, Cell to, Context context) {
    new AbsentMerge(context, netId -> false).merge(from, null, null, to);
  }

  /** With no earlier values, it copies {@code now}. What the game was not shown has no now. */
  public void merge(@Nullable Cell now, @Nullable Cell shown, @Nullable Cell whole, Cell to) {
    if (now == null || (shown != null && whole != null && now.equals(shown))) {
      merge(Objects.requireNonNull(whole), null, null, to);
    } else if (now.field.words > 0) {
      long bits = Precision.round(now.rows.bits(now.row, now.field), to.field, context);
      to.rows.setBits(to.row, to.field, bits, context);
    } else if (now.object() instanceof Composite value) {
      Composite result =
          to.object() instanceof Composite old ? old : codecOf(to.field).create(context);
      if (context.keepsKinds) {
        result.kind = value.kind;
      }
      int changesBefore = context.changes;
      if (shown != null
          && whole != null
          && shown.object() instanceof Composite before
          && whole.object() instanceof Composite all) {
        mergeContent(value, before, all, result, to.field);
      } else {
        mergeContent(value, null, null, result, to.field);
      }
      CompositeCodec.commit(to.rows, to.row, to.field, result, changesBefore, context);
    } else {
      to.rows.setObject(to.row, to.field, leaf(now.object(), to.field), context);
    }
  }

  private @Nullable Object leaf(@Nullable Object value, Field field) {
    if (value instanceof Handle handle) {
      Object actor = handle.actor;
      return actor != null ? context.handles.ofActor(actor) : context.handles.ofNetId(handle.netId);
    } else if (value != null && field.precision != 0) {
      return Values.box(field.type.kind(), Precision.round(Values.bitsOf(value), field, context));
    }
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }

  private void mergeContent(
      Composite now,
      @Nullable Composite shown,
      @Nullable Composite whole,
      Composite to,
      Field field) {
    if (now instanceof MapValue map) {
      mergeMap(map, (MapValue) shown, (MapValue) whole, (MapValue) to, field);
    } else if (now instanceof ListValue list) {
      mergeList(list, (ListValue) shown, (ListValue) whole, (ListValue) to);
    } else {
      Rows struct = (Rows) now;
      for (Field each : struct.layout.fields) {
        if (field.type.kind() == WireType.Kind.UNION && struct.object(0, each) == null) {
          ((Rows) to).unset(0, each);
        } else {
          merge(
              new Cell(struct, 0, each),
              cell((Rows) shown, 0, each),
              cell((Rows) whole, 0, each),
              new Cell((Rows) to, 0, each));
        }
      }
    }
  }

  private void mergeList(
      ListValue now, @Nullable ListValue shown, @Nullable ListValue whole, ListValue to) {
    List<Element> elements = shown == null || whole == null ? null : align(now, shown, whole);
    to.beginWhole(elements == null ? now.size() : elements.size(), context);
    for (int slot = 0; slot < to.size(); slot++) {
      Element each = elements == null ? new Element(slot, -1, -1) : elements.get(slot);
      merge(
          cell(now, each.now, now.element),
          cell(shown, each.shown, now.element),
          cell(whole, each.whole, now.element),
          new Cell(to, slot, to.element));
    }
  }

  private List<Element> align(ListValue now, ListValue shown, ListValue whole) {
    int[] ofWhole = findInWhole(shown, whole);
    BitSet partial = new BitSet();
    for (int slot = 0; slot < ofWhole.length; slot++) {
      Cell element = new Cell(whole, slot, whole.element);
      if (ofWhole[slot] >= 0 && element.object() instanceof Composite && holdsAbsent(element)) {
        partial.set(ofWhole[slot]);
      }
    }
    return interleave(findInShown(now, shown, partial), ofWhole, shown.size());
  }

  private void mergeMap(
      MapValue now, @Nullable MapValue shown, @Nullable MapValue whole, MapValue to, Field field) {
    List<MapEntry> nowEntries = now.entries();
    List<MapEntry> shownEntries = shown == null ? List.of() : shown.entries();
    List<MapEntry> wholeEntries = whole == null ? List.of() : whole.entries();
    Map<MapEntry, Integer> places = new HashMap<>();
    shownEntries.forEach(entry -> places.put(entry, places.size()));
    int[] ofNow = nowEntries.stream().mapToInt(entry -> places.getOrDefault(entry, -1)).toArray();
    int[] ofWhole =
        wholeEntries.stream()
            .map(entry -> keyAsShown(entry, field))
            .mapToInt(key -> key == null ? -1 : places.getOrDefault(key, -1))
            .toArray();
    // An entry that was left out for its value gives way to one that the game has put since.
    Map<MapEntry, MapEntry> added = new HashMap<>();
    nowEntries.stream().filter(key -> !places.containsKey(key)).forEach(key -> added.put(key, key));
    to.begin();
    for (Element each : interleave(ofNow, ofWhole, shownEntries.size())) {
      MapEntry mine = each.now < 0 ? null : nowEntries.get(each.now);
      MapEntry kept = each.whole < 0 ? null : wholeEntries.get(each.whole);
      // A shown key that no whole key gives is what a record made of one, which is kept by itself.
      if (mine == null ? !added.containsKey(kept) : kept != null || each.shown < 0) {
        put(mine, each.shown < 0 ? null : shownEntries.get(each.shown), kept, to);
      }
    }
    to.endCapture(now.isOrdered() || (whole != null && whole.isOrdered()), context);
  }

  private void put(
      @Nullable MapEntry now, @Nullable MapEntry shown, @Nullable MapEntry whole, MapValue to) {
    MapEntry source = Objects.requireNonNull(whole != null ? whole : now);
    Cell from = new Cell(source, 0, source.key());
    Cell key = new Cell(to.probe(), 0, to.probe().key());
    int changesBefore = context.changes;
    merge(from, null, null, key);
    context.changes = changesBefore;
    MapEntry entry =
        from.object() instanceof Handle && key.object() == null ? null : to.put(context);
    Field value = source.value();
    if (entry != null && value != null) {
      Cell result = new Cell(entry, 0, Objects.requireNonNull(entry.value()));
      merge(cell(now, 0, value), cell(shown, 0, value), cell(whole, 0, value), result);
    }
  }

  /** An entry with null for each absent actor in its key; null if the key is such an actor. */
  private @Nullable MapEntry keyAsShown(MapEntry entry, Field ofMap) {
    Cell key = new Cell(entry, 0, entry.key());
    if (!holdsAbsent(key)) {
      return entry;
    } else if (key.object() instanceof Handle) {
      return null;
    }
    MapEntry blanked = ((MapValue) codecOf(ofMap).create(context)).probe();
    merge(key, null, null, new Cell(blanked, 0, blanked.key()));
    blanked.visitReferences(
        0,
        blanked.key(),
        handle ->
            isAbsent.test(handle.netId)
                ? ReferenceVisitor.Verdict.CLEAR
                : ReferenceVisitor.Verdict.KEEP,
        context);
    return blanked;
  }

  /**
   * Orders the result as the game has it. What it was not shown follows the nearest earlier element
   * that is still there.
   *
   * @param ofNow for each of the game's elements, its place among those shown, or -1
   * @param ofWhole the same for each element of the whole
   */
  private static List<Element> interleave(int[] ofNow, int[] ofWhole, int shownCount) {
    int[] nowOfShown = filled(shownCount);
    for (int now = 0; now < ofNow.length; now++) {
      if (ofNow[now] >= 0) {
        nowOfShown[ofNow[now]] = now;
      }
    }
    int[] wholeOfNow = filled(ofNow.length);
    Map<Integer, List<Element>> followers = new HashMap<>();
    int anchor = -1;
    for (int whole = 0; whole < ofWhole.length; whole++) {
      int now = ofWhole[whole] < 0 ? -1 : nowOfShown[ofWhole[whole]];
      if (now >= 0 && wholeOfNow[now] < 0) {
        wholeOfNow[now] = whole;
        anchor = now;
      } else if (now >= 0 || ofWhole[whole] < 0) {
        followers.computeIfAbsent(anchor, key -> new ArrayList<>()).add(new Element(-1, -1, whole));
      }
    }
    List<Element> elements = new ArrayList<>(followers.getOrDefault(-1, List.of()));
    for (int now = 0; now < ofNow.length; now++) {
      elements.add(new Element(now, ofNow[now], wholeOfNow[now]));
      elements.addAll(followers.getOrDefault(now, List.of()));
    }
    return elements;
  }

  /**
   * Where each of the game's elements was: at the same distance from an end that has not changed,
   * else where an equal one was, else in the slot that it has been changed in.
   *
   * @param partial the shown structs and collections that lack an actor. Only of those does it
   *     matter whether one was changed or replaced.
   */
  private static int[] findInShown(ListValue now, ListValue shown, BitSet partial) {
    int[] places = filled(now.size());
    int start = 0;
    int nowEnd = now.size();
    int shownEnd = shown.size();
    for (;
        start < Math.min(nowEnd, shownEnd) && now.sameValue(start, now.element, shown, start);
        start++) {
      places[start] = start;
    }
    while (start < Math.min(nowEnd, shownEnd)
        && now.sameValue(nowEnd - 1, now.element, shown, shownEnd - 1)) {
      places[--nowEnd] = --shownEnd;
    }
    Map<Cell, Deque<Integer>> unused = new HashMap<>();
    for (int slot = start; slot < shownEnd; slot++) {
      unused
          .computeIfAbsent(new Cell(shown, slot, shown.element), key -> new ArrayDeque<>(1))
          .add(slot);
    }
    boolean[] isUsed = new boolean[shownEnd];
    for (int slot = start; slot < nowEnd; slot++) {
      Deque<Integer> equal = unused.get(new Cell(now, slot, now.element));
      if (equal != null && !equal.isEmpty()) {
        places[slot] = equal.remove();
        isUsed[places[slot]] = true;
      }
    }
    for (int slot = start, next = start; slot < nowEnd; slot++) {
      if (places[slot] >= 0) {
        next = places[slot] + 1;
      } else if (next < shownEnd && !isUsed[next]) {
        isUsed[next] = true;
        places[slot] = partial.get(next) ? next : -1;
        next++;
      }
    }
    return places;
  }

  /** Where each element of the whole was shown. A queue, for one, leaves out what would be null. */
  private int[] findInWhole(ListValue shown, ListValue whole) {
    int[] places = filled(whole.size());
    int next = 0;
    for (int slot = 0; slot < whole.size() && next < shown.size(); slot++) {
      Cell element = new Cell(whole, slot, whole.element);
      boolean mayBeLeftOut = whole.size() - slot > shown.size() - next && holdsAbsent(element);
      if (!mayBeLeftOut || showsAs(element, new Cell(shown, next, shown.element))) {
        places[slot] = next++;
      }
    }
    return places;
  }

  private boolean showsAs(Cell whole, Cell shown) {
    if (!holdsAbsent(whole)) {
      return whole.equals(shown);
    } else if (whole.object() instanceof Rows struct
        && !(struct instanceof ListValue)
        && shown.object() instanceof Rows other) {
      return Arrays.stream(struct.layout.fields)
          .allMatch(field -> showsAs(new Cell(struct, 0, field), new Cell(other, 0, field)));
    }
    return !(shown.object() instanceof Handle);
  }

  private boolean holdsAbsent(Cell cell) {
    return cell.rows.refersTo(cell.row, cell.field, handle -> isAbsent.test(handle.netId), context);
  }

  private static @Nullable Cell cell(@Nullable Rows rows, int row, Field field) {
    return rows == null || row < 0 ? null : new Cell(rows, row, field);
  }

  private static int[] filled(int length) {
    int[] places = new int[length];
    Arrays.fill(places, -1);
    return places;
  }

  private static CompositeCodec<?> codecOf(Field field) {
    return (CompositeCodec<?>) field.codec;
  }
}
