package dev.statecast.internal.send;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the actors that another's constructor takes. A constructor runs only once, so a peer must
 * have those no later than the actor that it is to make.
 */
final class ConstructorTargets implements ReferenceVisitor {
  private record Argument(LayerView view, Field field) {}

  private final Actors actors;
  private final Context context;
  private final Map<ClassModel, List<Argument>> arguments = new HashMap<>();
  private Collection<ActorRecord> found = List.of();

  ConstructorTargets(Actors actors, Context context) {
    this.actors = actors;
    this.context = context;
  }

  /** Adds those of one actor, by the values that its owner or any other peer is sent. */
  void find(ActorRecord record, boolean forOwner, Collection<ActorRecord> into) {
    if (!record.model().holdsReferences) {
      return;
    }
    found = into;
    List<Argument> taken =
        arguments.computeIfAbsent(record.model(), ConstructorTargets::argumentsOf);
    for (int i = 0; i < taken.size(); i++) {
      Argument each = taken.get(i);
      Condition condition = each.view.condition(each.field);
      if (forOwner || condition != Condition.OWNER_ONLY) {
        LayerTable table = record.layer(each.view.layer);
        Rows source = LayerView.isFrozen(condition, forOwner) ? table.initial() : table;
        source.visitReferences(record.row, each.field, this, context);
      }
    }
  }

  @Override
  public Verdict visit(Handle handle) {
    ActorRecord target = actors.record(handle.netId);
    if (target != null) {
      found.add(target);
    }
    return Verdict.KEEP;
  }

  private static List<Argument> argumentsOf(ClassModel model) {
    List<Argument> all = new ArrayList<>();
    List<String> constructors = model.needsFactory() ? List.of() : model.layer.constructors();
    String best = constructors.isEmpty() ? "" : constructors.get(0) + ",";
    for (LayerView view : model.views) {
      for (Field field : view.sentFields) {
        if (view.layer.holdsReference(field) && best.contains(" " + field.member.name() + ",")) {
          all.add(new Argument(view, field));
        }
      }
    }
    return all;
  }
}
