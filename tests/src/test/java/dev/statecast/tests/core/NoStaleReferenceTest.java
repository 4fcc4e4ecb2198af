package dev.statecast.tests.core;

import dev.statecast.tests.random.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A reference is the right replica or null, also when an object or a fixed id is used again. */
class NoStaleReferenceTest {
  @Seeds
  void inEveryCallbackAndAfterEveryTick(int seed) {
    History.assertClientsOnlySeeWholeTicks(seed, NoStaleReferenceTest::references);
  }

  private static List<Object> references(CoreActor actor, Function<CoreActor, Object> serial) {
    List<Object> references = new ArrayList<>();
    if (actor instanceof CoreMatch match) {
      references.add(serial.apply(match.leader));
    } else if (actor instanceof CorePawn pawn) {
      references.add(serial.apply(pawn.target));
    }
    if (actor instanceof CoreSoldier soldier) {
      references.add(
          soldier.duty instanceof CoreSoldier.Guard guard ? serial.apply(guard.ward()) : null);
      references.add(soldier.squad.stream().map(serial).toList());
      references.add(soldier.spotted.stream().map(serial).filter(Objects::nonNull).toList());
    }
    return references;
  }
}
