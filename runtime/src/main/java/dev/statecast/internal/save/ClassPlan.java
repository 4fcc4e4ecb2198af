package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where the values of one saved class go in today's classes. */
final class ClassPlan {
  /**
   * One saved property.
   *
   * @param rows room for the value in its saved type
   * @param target null if it has no place
   * @param direct whether it is read straight into the target
   * @param leaksChanges whether the target would show more peers a value that is not the first
   */
  record Step(Field saved, Rows rows, @Nullable Slot target, boolean direct, boolean leaksChanges) {
    /** Reads the next value into {@link #rows}. */
    void read(ValueReader values) {
      rows.unset(0, saved);
      values.read(rows, 0, saved);
    }
  }

  /** Null if its actors are left out. */
  final @Nullable ClassModel model;

  /** Who may see its actors at most, if today's class shows more than the saved one did. */
  final @Nullable Condition secrecy;

  final Step[] steps;

  /** Whether each of today's properties gets a whole value, so a pooled actor needs no reset. */
  final boolean setsEverything;

  /** What each of its actors loses, in words for {@code LoadResult.skipped}. */
  final List<String> losses = new ArrayList<>();

  int actorCount;

  /**
   * @param knowsConditions whether the save says what was secret
   * @param known today's class for each saved class name that has one
   */
  ClassPlan(
      SavedClass saved,
      boolean knowsConditions,
      Map<String, ClassModel> known,
      Factories factories,
      Slots slots,
      Conversion conversion) {
    model = nearest(saved, known, factories);
    secrecy = knowsConditions ? secrecy(saved, known) : secrecyInDoubt(saved, known);
    List<Property> free = model == null ? new ArrayList<>() : Property.savedOf(model);
    Map<Field, Property> targets = new HashMap<>();
    List<Field> all = new ArrayList<>();
    // Two layers may use one name, so each takes its own before any property counts as moved.
    for (Layout layout : saved.layouts()) {
      List<Property> ofLayer = new ArrayList<>(free);
      ofLayer.removeIf(property -> property.layer() != known.get(layout.name));
      match(Arrays.asList(layout.fields), ofLayer, targets);
      Collections.addAll(all, layout.fields);
    }
    free.removeAll(new HashSet<>(targets.values()));
    all.removeIf(targets::containsKey);
    match(all, free, targets);

    List<Step> planned = new ArrayList<>();
    for (Layout layout : saved.layouts()) {
      Rows rows = new Rows(layout, 1);
      for (Field field : layout.fields) {
        Property target = targets.get(field);
        boolean hasMoved = target != null && !isInPlace(field, known.get(layout.name), target);
        if (target == null || (hasMoved && showsMore(field, target))) {
          if (target != null) {
            losses.add(leak(field, target.field()));
          } else if (model != null) {
            losses.add(field.path + ": " + model.name + " has no such saved property");
          }
          planned.add(new Step(field, rows, null, false, false));
        } else {
          boolean direct = conversion.isUnchanged(field, target.field());
          boolean leaksChanges = hasMoved && showsMoreChanges(field, saved, target);
          planned.add(new Step(field, rows, slots.of(target), direct, leaksChanges));
        }
      }
    }
    steps = planned.toArray(new Step[0]);

    setsEverything =
        model != null
            && planned.stream().filter(Step::direct).count() == Property.allOf(model).size();
  }

  static String leak(Field saved, Field today) {
    return saved.path + ": it was secret, and " + today.path + " shows more";
  }

  private @Nullable ClassModel nearest(
      SavedClass saved, Map<String, ClassModel> known, Factories factories) {
    ClassModel same = known.get(saved.name());
    // A class that lacks only its factory is an error, not a reason to lose its values.
    if (same != null) {
      return same;
    }
    for (int depth = saved.layouts().size() - 2; depth >= 0; depth--) {
      ClassModel ancestor = known.get(saved.layouts().get(depth).name);
      if (ancestor != null
          && (factories.has(ancestor) || !Modifier.isAbstract(ancestor.type.getModifiers()))) {
        losses.add("class " + saved.name() + ": it is unknown, and loaded as " + ancestor.name);
        return ancestor;
      }
    }
    losses.add("class " + saved.name() + ": it is unknown, and its actor is left out");
    return null;
  }

  /** A secret class stays secret, unless the class that declared the condition has changed it. */
  private @Nullable Condition secrecy(SavedClass saved, Map<String, ClassModel> known) {
    Condition was = saved.condition();
    ClassModel declarer = known.get(saved.conditionFrom());
    boolean isDeliberate =
        model != null
            && model == known.get(saved.name())
            && declarer != null
            && declarer.name.equals(saved.conditionFrom())
            && model.hasLayer(declarer);
    return !isDeliberate && Secrecy.hidesMore(was, model == null ? null : model.condition)
        ? was
        : null;
  }

  /** For a save without conditions: any superclass that is gone may have been a secret one. */
  private @Nullable Condition secrecyInDoubt(SavedClass saved, Map<String, ClassModel> known) {
    Condition was = null;
    for (Layout layout : saved.layouts()) {
      ClassModel layer = known.get(layout.name);
      if (layer == null) {
        was = Condition.SERVER_ONLY;
      } else if (model != null && !model.hasLayer(layer)) {
        was = Secrecy.narrower(was, layer.condition);
      }
    }
    return Secrecy.hidesMore(was, model == null ? null : model.condition) ? was : null;
  }

  /** Whether more peers see the target than saw the saved property. */
  private boolean showsMore(Field saved, Property target) {
    return Secrecy.hidesMore(
        saved.condition, Secrecy.narrower(target.field().condition, ofActor()));
  }

  private boolean showsMoreChanges(Field saved, SavedClass savedClass, Property target) {
    Condition was = saved.condition == Condition.ALWAYS ? savedClass.condition() : saved.condition;
    Condition today = Secrecy.ofChanges(target.conditionIn(Objects.requireNonNull(model)));
    return Secrecy.hidesMore(Secrecy.ofChanges(was), Secrecy.narrower(today, ofActor()));
  }

  private @Nullable Condition ofActor() {
    return Secrecy.narrower(Objects.requireNonNull(model).condition, secrecy);
  }

  private static boolean isInPlace(Field saved, @Nullable ClassModel savedLayer, Property target) {
    return target.layer() == savedLayer && target.field().member.name().equals(saved.member.name());
  }

  private static void match(List<Field> saved, List<Property> today, Map<Field, Property> into) {
    int[] matches =
        Renames.match(
            saved.stream().map(field -> field.member).collect(Collectors.toList()),
            today.stream().map(each -> each.field().member).collect(Collectors.toList()));
    for (int i = 0; i < matches.length; i++) {
      if (matches[i] != Renames.NONE) {
        into.put(saved.get(i), today.get(matches[i]));
      }
    }
  }
}
