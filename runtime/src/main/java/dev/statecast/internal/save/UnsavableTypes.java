package dev.statecast.internal.save;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.shape.CollectionKinds;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Warns once of what a save cannot hold: a comparator, or a collection's class, that only the
 * game's own code can make. Whether a constructor will make it is not known, since a save runs
 * none.
 */
final class UnsavableTypes {
  private final Environment env;
  private final Set<Object> reported = new HashSet<>();

  /** The first collection of an unsavable class or order in the property that is being read. */
  private @Nullable Object unsavable;

  UnsavableTypes(Environment env) {
    this.env = env;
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

  /** A game's last save has no tick after it to bring the warnings. */
  void report() {

    env.warnings.deliver(env.failures);
  }
}
