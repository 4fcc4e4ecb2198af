package dev.statecast.internal.save;

import dev.statecast.ReplicationException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.CollectionKinds;
import dev.statecast.internal.state.Factories;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says once what a save cannot hold: a comparator, or a class, that only the game's own code can
 * make. Whether a constructor or a factory will make it is not known, since a save runs neither. So
 * it is a warning where one may, and an error where none can.
 */
final class UnsavableTypes {
  private final Environment env;
  private final Factories factories;
  private final Set<Object> reported = new HashSet<>();
  private final Deque<ReplicationException> errors = new ArrayDeque<>();

  /** The first collection of an unsavable class or order in the property that is being read. */
  private @Nullable Object unsavable;

  UnsavableTypes(Environment env, Factories factories) {
    this.env = env;
    this.factories = factories;
  }

  /** Hears of each part of a property's value. */
  void noteValue(Object value) {
    if (unsavable == null
        && (CollectionKinds.hasUnknownClass(value) || CollectionKinds.hasCustomOrder(value))) {
      unsavable = value;
    }
  }

  void forgetValue() {
    unsavable = null;
  }

  /** Checks the property whose parts have just been noted. */
  void checkValue(Property property) {
    if (unsavable != null && reported.add(property)) {
      env.warnings.add(
          property.field().path
              + " holds a "
              + unsavable.getClass().getName()
              + (CollectionKinds.hasUnknownClass(unsavable)
                  ? ", a class that a save cannot hold: it loads as one only into a final field"
                  : " with a comparator that a save cannot hold: it loads in that order only into"
                      + " a field")
              + " that starts so, or through an Adapter");
    }
    forgetValue();
  }

  /** Checks an actor of a subclass that is not marked. */
  void checkClass(Object actor, ClassModel model) {
    if (!reported.add(actor.getClass())) {
      return;
    }
    String problem = actor.getClass().getName() + " is not @Replicated, so it would load as ";
    if (factories.has(model)) {
      env.warnings.add(problem + "whatever world.factory makes for " + model.type.getName());
    } else {
      errors.add(
          new ReplicationException(
              problem + "a " + model.type.getName() + "; mark it, or have world.factory make it"));
    }
  }

  /** A game's last save has no tick after it to bring the warnings. */
  void report() {
    while (!errors.isEmpty()) {
      env.failures.report(errors.remove());
    }
    env.warnings.deliver(env.failures);
  }
}
