package dev.statecast.prediction.internal.authority;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.model.NumberColumn;
import dev.statecast.internal.schema.WireNumbers.ExactField;
import dev.statecast.internal.schema.WireNumbers.ReportField;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Writes the properties that have a precision as they really are. Rounded, they would mispredict.
 */
final class ExactValues {
  /**
   * The rounded properties of one layer that an owner is sent, those that others are, those that
   * hold a list, and a row.
   */
  private record Plan(
      ClassModel layer,
      List<Field> ofOwner,
      List<Field> ofOthers,
      List<Field> withLists,
      Rows row) {}

  private final Environment env;
  private final Context context;
  private final Context rounding;
  private final Map<ClassModel, List<Plan>> plans = new HashMap<>();
  private final Field[] one = new Field[1];

  ExactValues(Environment env) {
    this.env = env;
    context = env.context.fork(env.context.handles);
    rounding = env.context.fork(env.context.handles);
    rounding.rounds = true;
  }

  boolean hasAny(ClassModel model) {
    return !plansOf(model).isEmpty();
  }

  void write(WireWriter out, ActorRecord record, boolean isOwner) {
    List<Plan> layers = plansOf(record.model());
    for (int i = 0; i < layers.size(); i++) {
      Plan plan = layers.get(i);
      List<Field> fields = isOwner ? plan.ofOwner : plan.ofOthers;
      int exact = out.beginField(ReportField.EXACT);
      out.varintField(ExactField.NET_ID, record.netId);
      out.varintField(ExactField.LAYER, plan.layer.number);
      int state = out.beginField(ExactField.STATE);
      for (int f = 0; f < fields.size(); f++) {
        one[0] = fields.get(f);
        Condition condition = record.model().views[plan.layer.depth].condition(one[0]);
        if (mayBeSent(record, plan, one[0], LayerView.isFrozen(condition, isOwner))) {
          read(record, plan, one[0], context);
          if (keepsBases(record, plan, one[0])) {
            ProtobufRows.write(out, plan.row, 0, one, 0);
          }
        }
      }
      out.end(state);
      out.end(exact);
    }
  }

  /**
   * A frozen property's later values are no peer's to see. Nor may a dormant actor's value, or any
   * list, run ahead of its row: the deltas and edits that follow build on what the row has.
   */
  private boolean mayBeSent(ActorRecord record, Plan plan, Field field, boolean isFrozen) {
    if (!isFrozen && !record.dormant && !plan.withLists.contains(field)) {
      return true;
    }
    read(record, plan, field, rounding);
    LayerTable table = record.layer(plan.layer);
    return plan.row.sameValue(0, field, isFrozen ? table.initial() : table, record.row);
  }

  /**
   * Whether deltas may be added to what has been read. A getter may have given the diff another.
   */
  private static boolean keepsBases(ActorRecord record, Plan plan, Field field) {
    for (NumberColumn number : record.model().numbers) {
      if (number.property == field
          && number.nearestCodeIn(plan.row, 0)
              != number.nearestCodeIn(record.layer(plan.layer), record.row)) {
        return false;
      }
    }
    return true;
  }

  private void read(ActorRecord record, Plan plan, Field field, Context by) {
    // The row is every actor's, so a copy that fails must leave nothing of the last one.
    plan.row.unset(0, field);
    env.readQuietly(record.actor(), plan.layer, field, plan.row, by);
  }

  private List<Plan> plansOf(ClassModel model) {
    return plans.computeIfAbsent(model, ExactValues::plan);
  }

  private static List<Plan> plan(ClassModel model) {
    List<Plan> found = new ArrayList<>();
    for (LayerView view : model.views) {
      List<Field> ofOwner = rounded(view.ownerFields, view.ownerFrozenFields);
      if (!ofOwner.isEmpty()) {
        Rows row = new Rows(view.layer.layout, 1);
        List<Field> ofOthers = rounded(view.publicFields, view.frozenFields);
        List<Field> withLists = new ArrayList<>(Arrays.asList(view.layer.layout.fields));
        withLists.removeIf(field -> !holds(field, ExactValues::isList, new HashSet<>()));
        found.add(new Plan(view.layer, ofOwner, ofOthers, withLists, row));
      }
    }
    return found;
  }

  private static List<Field> rounded(Field[] live, Field[] frozen) {
    List<Field> found = new ArrayList<>(Arrays.asList(live));
    found.addAll(Arrays.asList(frozen));
    found.removeIf(field -> !holds(field, part -> part.precision != 0, new HashSet<>()));
    return found;
  }

  private static boolean isList(Field field) {
    return field.type.kind() == WireType.Kind.LIST;
  }

  /** Whether a field, or one at any depth inside it, is of the wanted sort. */
  private static boolean holds(Field field, Predicate<Field> wanted, Set<Layout> seen) {
    return wanted.test(field)
        || (field.codec instanceof CompositeCodec<?> codec
            && seen.add(codec.layout())
            && Arrays.stream(codec.layout().fields).anyMatch(part -> holds(part, wanted, seen)));
  }
}
