package dev.statecast.internal.schema;

import dev.statecast.internal.schema.Change.Effect;
import dev.statecast.internal.schema.WireType.Kind;
import java.util.List;
import java.util.function.BiPredicate;

/** What becomes of a value when its type changes. */
final class TypeChange {
  /** They share one encoding, and each holds all values of those before it. */
  private static final List<Kind> INTEGERS = List.of(Kind.BYTE, Kind.SHORT, Kind.INT, Kind.LONG);

  private TypeChange() {}

  /**
   * @param akin says whether one enum, struct or union is a version of another
   */
  static Effect of(WireType before, WireType after, BiPredicate<WireType, WireType> akin) {
    int from = INTEGERS.indexOf(before.kind());
    int to = INTEGERS.indexOf(after.kind());
    if ((before.kind() != after.kind() && (from < 0 || to < 0))
        || (before.kind().isNamed() && !akin.test(before, after))) {
      return Effect.INCOMPATIBLE;
    }
    Effect worst = to < from || (before.boxed() && !after.boxed()) ? Effect.BREAKING : Effect.SAFE;
    for (int i = 0; i < before.arguments().size(); i++) {
      Effect inner = of(before.arguments().get(i), after.arguments().get(i), akin);
      worst = worst == Effect.SAFE || inner == Effect.INCOMPATIBLE ? inner : worst;
    }
    return worst;
  }
}
