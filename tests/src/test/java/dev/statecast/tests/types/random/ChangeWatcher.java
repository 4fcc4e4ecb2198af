package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Checks that onChange runs exactly when a value differs, and is given the value from before. */
final class ChangeWatcher {
  private final IdentityHashMap<Object, Integer> ids = new IdentityHashMap<>();
  private final Portrait portrait =
      Portrait.ofReplicas(actor -> ids.computeIfAbsent(actor, unused -> ids.size() + 1));
  private final IdentityHashMap<Object, Map<String, String>> lastHeard = new IdentityHashMap<>();

  /** Takes the actor, the property's name and its previous value. */
  void heard(Object[] call) {
    Object actor = call[0];
    JavaType.Slot slot =
        watched(actor).stream()
            .filter(each -> each.name().equals(call[1]))
            .findFirst()
            .orElseThrow();
    Object now = slot.get(actor);
    assertWithMessage("the previous value of %s", slot.field())
        .that(portrait.of(slot.type(), call[2]))
        .isEqualTo(known(actor).put(slot.name(), portrait.of(slot.type(), now)));
    assertWithMessage("onChange ran for an unchanged %s", slot.field())
        .that(portrait.exact().of(slot.type(), call[2]))
        .isNotEqualTo(portrait.exact().of(slot.type(), now));
  }

  void checkNothingUnheard(Object replica) {
    for (JavaType.Slot slot : watched(replica)) {
      assertWithMessage("%s changed without onChange", slot.field())
          .that(portrait.of(slot.type(), slot.get(replica)))
          .isEqualTo(known(replica).get(slot.name()));
    }
  }

  private Map<String, String> known(Object replica) {
    return lastHeard.computeIfAbsent(
        replica,
        unused -> {
          Object fresh = JavaType.of(replica.getClass()).construct();
          Map<String, String> initial = new HashMap<>();
          watched(fresh)
              .forEach(slot -> initial.put(slot.name(), portrait.of(slot.type(), slot.get(fresh))));
          return initial;
        });
  }

  private static List<JavaType.Slot> watched(Object actor) {
    return JavaType.of(actor.getClass()).slots().stream()
        .filter(slot -> slot.name().contains("Watched"))
        .toList();
  }
}
