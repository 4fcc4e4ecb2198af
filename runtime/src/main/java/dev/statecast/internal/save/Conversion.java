package dev.statecast.internal.save;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.schema.WireType.Kind;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.ClassCodec;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.EnumCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries stored values from a save's types into today's, and reports what does not fit. A value
 * type is matched through the property that holds it, so its own name does not count.
 */
final class Conversion {
  private record Pair(Object saved, Object today) {}

  private final Context context;
  private final SkipReport skipped;

  /** For two layouts, the index of today's field for each saved one. */
  private final Map<Pair, int[]> fieldMatches = new HashMap<>();

  /** For two enum fields, today's constant for each saved number. */
  private final Map<Pair, IntMap<Member>> constantMatches = new HashMap<>();

  private final Map<Pair, SubclassMatches> subclassMatches = new HashMap<>();

  private final Map<Pair, Boolean> keptNumbers = new HashMap<>();

  Conversion(Context context, SkipReport skipped) {
    this.context = context;
    this.skipped = skipped;
  }

  /** Whether the saved bytes can be read as today's type, with nothing to convert. */
  boolean isUnchanged(Field saved, Field today) {
    Set<Pair> seen = new HashSet<>();
    Deque<Pair> open = new ArrayDeque<>();
    for (Pair next = new Pair(saved, today); next != null; next = open.poll()) {
      Field from = (Field) next.saved();
      Field to = (Field) next.today();
      if (!isSameKind(from.type, to.type) || from.type.boxed() != to.type.boxed()) {
        return false;
      } else if (from.codec instanceof EnumCodec && !keepsNumbers(from, to)) {
        return false;
      } else if (from.codec instanceof CompositeCodec<?> && seen.add(next)) {
        Layout savedLayout = inside(from);
        Layout todayLayout = inside(to);
        if (savedLayout.fields.length != todayLayout.fields.length) {
          return false;
        }
        for (Field each : savedLayout.fields) {
          if (from.type.kind().isNamed()
              && matches(savedLayout, todayLayout)[each.index] != each.index) {
            return false;
          }
          open.add(new Pair(each, todayLayout.fields[each.index]));
        }
      }
    }
    return true;
  }

  /** Sets the target, or reports why not and returns false. */
  boolean convert(Rows saved, int savedRow, Field from, Rows target, int row, Field to) {
    Kind kind = from.type.kind();
    Object value = from.words == 0 ? saved.object(savedRow, from) : null;
    if (!isConvertible(from.type, to.type)) {
      return skip(from.path + ": it was " + from.type + " and is now " + to.type);
    } else if (kind == Kind.STRUCT && to.type.kind() == Kind.STRING) {
      return convertToId((Rows) value, from, target, row, to);
    } else if (kind == Kind.ENUM) {
      return convertConstant((int) saved.bits(savedRow, from), from, target, row, to);
    } else if (from.words > 0) {
      return convertPrimitive(saved.bits(savedRow, from), kind, target, row, to);
    } else if (value == null && to.words > 0) {
      return skip("null in " + to.path + ": it is now " + to.type);
    } else if (value != null && kind.isPrimitive()) {
      return convertPrimitive(Values.bitsOf(value), kind, target, row, to);
    } else if (value != null && to.codec instanceof CompositeCodec<?> codec) {
      Composite converted = codec.create(context);
      converted.kind = ((Composite) value).kind;
      if (!fill(converted, value, kind)) {
        return false;
      }
      value = converted;
    }
    target.setObject(row, to, value, context);
    return true;
  }

  private static boolean isSameKind(WireType from, WireType to) {
    // An Instant and a Duration have the same fields, and do not mean the same.
    boolean ofJdk = from.kind() == Kind.STRUCT && (isJdkType(from) || isJdkType(to));
    return from.kind() == to.kind() && (!ofJdk || from.name().equals(to.name()));
  }

  private static boolean isJdkType(WireType type) {
    return type.name().startsWith("java.");
  }

  /** A record or a struct whose class has become an asset's. */
  private boolean convertToId(@Nullable Rows saved, Field from, Rows target, int row, Field to) {
    for (String name : List.of("id", "name")) {
      for (Field field : inside(from).fields) {
        if (field.member.name().equals(name) && field.type.kind() == Kind.STRING) {
          target.setObject(row, to, saved == null ? null : saved.object(0, field), context);
          return true;
        }
      }
    }
    return skip(from.path + ": it is now an asset, and had no string called id or name");
  }

  private boolean isConvertible(WireType from, WireType to) {
    if (from.kind() == Kind.STRUCT && to.kind() == Kind.STRING) {
      return context.assets.hasClass(from.name());
    } else if (!isSameKind(from, to)) {
      return NumberConversion.isNumber(from.kind()) && NumberConversion.isNumber(to.kind());
    }
    for (int i = 0; i < from.arguments().size(); i++) {
      if (!isConvertible(from.arguments().get(i), to.arguments().get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean convertPrimitive(long bits, Kind kind, Rows target, int row, Field to) {
    Long converted = NumberConversion.convert(bits, kind, to);
    if (converted == null) {
      return skip("a number in " + to.path + " that " + to.type + " cannot hold");
    } else if (to.words > 0) {
      target.setBits(row, to, converted, context);
    } else {
      target.setObject(row, to, Values.box(to.type.kind(), converted), context);
    }
    return true;
  }

  private boolean convertConstant(int number, Field from, Rows target, int row, Field to) {
    Member old = ((EnumCodec) from.codec).constant(number);
    Member constant = constants(from, to).get(number);
    if (old != null && constant == null) {
      return skip(
          from.codec instanceof ClassCodec
              ? "class " + old.name() + " in " + to.path + ": it is unknown, or outside the bound"
              : "constant " + old.name() + " in " + to.path + ": its enum lacks it");
    }
    target.setBits(row, to, constant == null ? 0 : constant.number(), context);
    return true;
  }

  private boolean fill(Composite target, Object saved, Kind kind) {
    if (target instanceof ListValue list) {
      ListValue elements = (ListValue) saved;
      list.beginWhole(elements.size(), context);
      // An element that does not fit stays zero or null, so that the others keep their places.
      for (int slot = 0; slot < list.size(); slot++) {
        convert(elements, slot, elements.element, list, slot, list.element);
      }
    } else if (target instanceof MapValue map) {
      map.begin();
      ((MapValue) saved).entries().forEach(entry -> put(entry, map));
      map.endCapture(true, context);
    } else if (kind == Kind.UNION) {
      return convertMember((Rows) saved, ((Rows) saved).chosenCase(), (Rows) target);
    } else if (((Rows) saved).layout.subclass != null || ((Rows) target).layout.subclass != null) {
      fillFamily((Rows) saved, (Rows) target);
    } else {
      for (Field field : ((Rows) saved).layout.fields) {
        convertMember((Rows) saved, field, (Rows) target);
      }
    }
    return true;
  }

  /**
   * The value becomes of the nearest class that today's struct has, and keeps what fields it can.
   */
  private void fillFamily(Rows saved, Rows target) {
    SubclassMatches classes =
        subclassMatches.computeIfAbsent(
            new Pair(saved.layout, target.layout),
            pair -> new SubclassMatches(saved.layout, target.layout));
    List<Rows> savedRows = new ArrayList<>();
    SubclassMatches.Level nearest = classes.todaysRoot;
    for (Rows row = saved; row != null; row = row.subclassRow()) {
      savedRows.add(row);
      nearest = classes.of(row) != null ? Objects.requireNonNull(classes.of(row)) : nearest;
    }
    Rows last = savedRows.get(savedRows.size() - 1);
    if (last != saved && classes.of(last) == null) {
      skip(
          "class "
              + Member.classOf(last.layout.name)
              + ": it is unknown, and loaded as "
              + Member.classOf(nearest.layout().name));
    }
    Map<SubclassMatches.Level, Rows> rows = new LinkedHashMap<>();
    addRows(nearest, target, rows);

    // A subclass may hide a field, so each class takes its own before any field counts as moved.
    List<Map.Entry<Rows, Field>> moved = new ArrayList<>();
    Set<Field> taken = new HashSet<>();
    for (Rows row : savedRows) {
      Rows same = row == saved && classes.of(row) == null ? target : rows.get(classes.of(row));
      for (Field from : row.layout.fields) {
        if (from != row.layout.subclass
            && (same == null || !convertIfMatched(row, from, same, taken))) {
          moved.add(Map.entry(row, from));
        }
      }
    }
    for (Map.Entry<Rows, Field> each : moved) {
      if (rows.values().stream()
          .noneMatch(row -> convertIfMatched(each.getKey(), each.getValue(), row, taken))) {
        skip(each.getValue().path + ": " + Member.classOf(nearest.layout().name) + " lacks it");
      }
    }
  }

  /** Makes the rows from the root down to a class, and returns the last. */
  private Rows addRows(
      SubclassMatches.Level level, Rows root, Map<SubclassMatches.Level, Rows> rows) {
    Rows row = root;
    if (level.parent() != null) {
      Rows parent = addRows(level.parent(), root, rows);
      Field subclass = Objects.requireNonNull(parent.layout.subclass);
      Rows cases = new Rows(inside(subclass), 1);
      row = new Rows(level.layout(), 1);
      cases.setObject(0, Objects.requireNonNull(level.choice()), row, context);
      parent.setObject(0, subclass, cases, context);
    }
    if (row.layout.subclass != null) {
      row.setZero(0, row.layout.subclass, context);
    }
    rows.put(level, row);
    return row;
  }

  private boolean convertIfMatched(Rows saved, Field from, Rows target, Set<Field> taken) {
    int index = matches(saved.layout, target.layout)[from.index];
    if (index == Renames.NONE || !taken.add(target.layout.fields[index])) {
      return false;
    }
    convert(saved, 0, from, target, 0, target.layout.fields[index]);
    return true;
  }

  private void put(MapEntry saved, MapValue map) {
    MapEntry entry = map.probe();
    for (Field part : entry.layout.fields) {
      if (!convert(saved, 0, saved.layout.fields[part.index], entry, 0, part)) {
        return;
      }
    }
    if (map.put(context) == null) {
      skip("an entry of " + entry.layout.name + " whose key equals an earlier one");
    }
  }

  private boolean convertMember(Rows saved, Field from, Rows target) {
    int index = matches(saved.layout, target.layout)[from.index];
    return index == Renames.NONE
        ? skip(from.path + ": " + target.layout.name + " lacks it")
        : convert(saved, 0, from, target, 0, target.layout.fields[index]);
  }

  private int[] matches(Layout saved, Layout today) {
    return fieldMatches.computeIfAbsent(
        new Pair(saved, today), pair -> Renames.match(saved.members, today.members));
  }

  private IntMap<Member> constants(Field from, Field to) {
    return constantMatches.computeIfAbsent(
        new Pair(from, to),
        pair -> {
          List<Member> saved = ((EnumCodec) from.codec).declaration.members();
          List<Member> today = ((EnumCodec) to.codec).declaration.members();
          int[] matches = Renames.match(saved, today);
          IntMap<Member> byNumber = new IntMap<>();
          for (int i = 0; i < matches.length; i++) {
            if (matches[i] != Renames.NONE) {
              byNumber.put(saved.get(i).number(), today.get(matches[i]));
            }
          }
          return byNumber;
        });
  }

  /** A {@code Class} may have thousands of constants, and each of those classes asks. */
  private boolean keepsNumbers(Field from, Field to) {
    return keptNumbers.computeIfAbsent(new Pair(from, to), pair -> compareNumbers(from, to));
  }

  private boolean compareNumbers(Field from, Field to) {
    IntMap<Member> constants = constants(from, to);
    for (Member saved : ((EnumCodec) from.codec).declaration.members()) {
      Member today = constants.get(saved.number());
      if (today == null || today.number() != saved.number()) {
        return false;
      }
    }
    return true;
  }

  static Layout inside(Field composite) {
    return ((CompositeCodec<?>) composite.codec).layout();
  }

  private boolean skip(String what) {
    skipped.add(what);
    return false;
  }
}
