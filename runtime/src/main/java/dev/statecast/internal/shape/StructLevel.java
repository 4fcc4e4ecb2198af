package dev.statecast.internal.shape;

import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.generated.Struct;
import dev.statecast.generated.StructClass;
import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.construct.Lineage;
import dev.statecast.internal.construct.OuterField;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One class in the family of a struct. The root's row has all of its fields, and a subclass's row
 * those that it adds. The row of a class with subclasses ends in a union of their rows, which is
 * null for a value of that very class.
 */
final class StructLevel extends CompositeShape<Object, Rows> {
  final Struct<Object> struct;
  final @Nullable StructLevel parent;

  final Class<?> type;

  /** Null unless the class keeps an outer instance. */
  final @Nullable OuterField outerField;

  private final boolean isAbstract;
  private final List<StructLevel> subclasses = new ArrayList<>();
  private final UnionShape<Object> union;

  /** What to say of each class that travels as this one; empty if it is meant to. */
  private final Map<Class<?>, String> warnings = new ConcurrentHashMap<>();

  /** Null where every field travels, so that no stand-in stays. */
  private final @Nullable String standInWarning;

  private volatile @Nullable Instantiator instantiator;

  StructLevel(Class<?> type, Struct<Object> struct, @Nullable StructLevel parent) {
    this.type = type;
    this.struct = struct;
    this.parent = parent;
    isAbstract = Modifier.isAbstract(type.getModifiers());
    outerField = OuterField.of(type);
    standInWarning =
        !Lineage.findField(type, field -> Modifier.isTransient(field.getModifiers())).isPresent()
            ? null
            : "the constructor of "
                + type.getName()
                + " refuses zero or null, and is given stand-ins; if it keeps them in a transient field,"
                + " name its parameters after the fields that travel, or add one without parameters";
    if (struct instanceof ReflectedStruct reflected) {
      reflected.checkComplete(parent == null ? null : parent.type);
    }
    for (StructClass each : struct.subclasses()) {
      ReflectedStruct subclass = (ReflectedStruct) each;
      subclasses.add(new StructLevel(subclass.type, subclass, this));
    }
    union = new UnionShape<>(new ArrayList<>(subclasses));
  }

  @Override
  Class<?> valueClass() {
    return type;
  }

  @Override
  void copy(Object value, Rows stored, Context context) {
    if (parent != null) {
      copyFields(value, stored, context);
      return;
    }
    context.enclosingStructs.enter(value);
    try {
      copyFields(value, stored, context);
    } finally {
      context.enclosingStructs.leave();
    }
  }

  private void copyFields(Object value, Rows stored, Context context) {
    if (outerField != null
        && outerIn(stored) == null
        && !outerField.isImplied(value, context.enclosingStructs)) {
      context.onWarning.accept(outerField.warning);
    }
    struct.read(value, RowCursor.of(stored, context));
    Field subclass = stored.layout.subclass;
    boolean isOwn = value.getClass() == type;
    boolean goesOn = !isOwn && union.caseOf(value) >= 0;
    if (!isOwn && !goesOn) {
      reportUnknown(value.getClass(), context);
    }
    if (subclass != null) {
      union.capture(goesOn ? value : null, stored, 0, subclass, context);
    }
  }

  /** The field of a class's row in which its outer instance travels, or null. */
  static @Nullable Field outerIn(Rows row) {
    for (Field field : row.layout.fields) {
      if (field.member.name().equals(Member.OUTER)) {
        return field;
      }
    }
    return null;
  }

  private void reportUnknown(Class<?> unknown, Context context) {
    String warning = warnings.get(unknown);
    if (warning == null) {
      StructLevel standIn = concrete();
      if (standIn == null) {
        throw new IllegalArgumentException(
            "it holds a "
                + unknown.getName()
                + ", which cannot travel as the abstract "
                + type.getName()
                + "; make it a named class in the module of that one");
      }
      warning =
          unknown.isAnnotationPresent(ReplicatedAsParent.class)
              ? ""
              : unknown.getName()
                  + " travels and is saved as its superclass "
                  + standIn.type.getName()
                  + ", since the schema does not know it; "
                  + remedy()
                  + ", or mark it @ReplicatedAsParent";
      warnings.put(unknown, warning);
    }
    if (!warning.isEmpty()) {
      context.onWarning.accept(warning);
    }
  }

  /** A struct with no generated file is another library's, unless it is marked and generic. */
  private String remedy() {
    if (parent != null) {
      return parent.remedy();
    }
    String inModule = "make it a named class in the module that marks the superclass";
    if (!(struct instanceof ReflectedStruct)) {
      return inModule;
    }
    return "list both in @Schema(structs) if neither has a mark, or else " + inModule;
  }

  /** The nearest class from here up that can have objects, or null. */
  private @Nullable StructLevel concrete() {
    return !isAbstract ? this : parent == null ? null : parent.concrete();
  }

  /** The class as which a value travels. */
  private @Nullable StructLevel levelOf(Object value) {
    int index = value.getClass() == type ? -1 : union.caseOf(value);
    return index < 0 ? concrete() : subclasses.get(index).levelOf(value);
  }

  /** The class that a stored value is to be built as. */
  private @Nullable StructLevel levelIn(Rows stored) {
    Rows added = stored.subclassRow();
    return added == null ? concrete() : subclassIn(stored).levelIn(added);
  }

  private StructLevel subclassIn(Rows stored) {
    Field subclass = Objects.requireNonNull(stored.layout.subclass);
    return subclasses.get(
        ((Rows) Objects.requireNonNull(stored.object(0, subclass))).chosenCase().index);
  }

  /** Only the root builds values. */
  @Override
  @Nullable Object build(Rows stored, @Nullable Object reuse, Context context) {
    StructLevel level = levelIn(stored);
    if (level == null) {
      context.unknown.accept(
          "a value of the abstract " + type.getName() + " whose class is unknown");
      return null;
    }
    int unmadeBefore = context.enclosingStructs.unmadeOuters();
    boolean omitsAbsent = context.omitsAbsent;
    boolean rebuilds = context.rebuilds;
    try {
      Object value =
          reuse != null && levelOf(reuse) == level ? reuse : level.construct(stored, context);
      // Only a client's fields are held to what the constructor has accepted.
      if (context.isTrusted) {
        context.omitsAbsent = omitsAbsent;
      }
      // An inner object among the constructor's arguments has yet to get this outer instance.
      context.rebuilds |= context.enclosingStructs.unmadeOuters() != unmadeBefore;
      fillRoot(value, level, stored, context);
      return value;
    } finally {
      context.omitsAbsent = omitsAbsent;
      context.rebuilds = rebuilds;
    }
  }

  private void fillRoot(Object value, StructLevel last, Rows stored, Context context) {
    context.enclosingStructs.enter(value);
    try {
      fill(value, last, stored, context);
    } finally {
      context.enclosingStructs.leave();
    }
  }

  private void fill(Object value, StructLevel last, Rows stored, Context context) {
    if (outerField != null && outerIn(stored) == null) {
      outerField.setImplied(value, context.enclosingStructs);
    }
    struct.write(RowCursor.of(stored, context), value);
    if (this != last) {
      subclassIn(stored).fill(value, last, Objects.requireNonNull(stored.subclassRow()), context);
    }
  }

  /** The row of this class, given the root's. */
  Rows rowIn(Rows root) {
    return parent == null ? root : Objects.requireNonNull(parent.rowIn(root).subclassRow());
  }

  private Object construct(Rows root, Context context) {
    Instantiator known = instantiator;
    if (known == null) {
      Set<String> names = new HashSet<>();
      for (StructLevel level = this; level != null; level = level.parent) {
        level.rowIn(root).layout.members.forEach(member -> names.add(member.name()));
      }
      known = Instantiator.of(type, struct.constructors(), names);
      instantiator = known;
    }
    if (!known.takesValues()) {
      return known.create(Instantiator.Arguments.NONE);
    }
    context.enclosingStructs.enter(type);
    try {
      Object made = known.create(new StructArguments(this, root, context));
      if (standInWarning != null && known.hasUsedStandIns()) {
        context.onAdvice.accept(standInWarning);
      }
      return made;
    } finally {
      context.enclosingStructs.leave();
    }
  }

  @Override
  @Nullable Object empty(Object target, Field field, Context context) {
    return build(zeros(target, field, context), target, context);
  }

  private Rows zeros(Object value, Field field, Context context) {
    Rows zeros = create(field, context);
    for (Field each : zeros.layout.fields) {
      zeros.setZero(0, each, context);
    }
    int index = union.caseOf(value);
    if (index >= 0) {
      Field subclass = Objects.requireNonNull(zeros.layout.subclass);
      Rows cases = create(subclass, context);
      Field chosen = cases.layout.fields[index];
      cases.setObject(0, chosen, subclasses.get(index).zeros(value, chosen, context), context);
      zeros.setObject(0, subclass, cases, context);
    }
    return zeros;
  }
}
