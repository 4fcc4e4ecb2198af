package dev.statecast.tests.types.random;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.WorldSchema;
import dev.statecast.tests.node.NodeClient;
import java.util.Map;
import java.util.TreeMap;

/** A Node client's replica, with a copy of its values in an object of the Java class. */
record NodeReplica(boolean isOwned, int parent, Object copy) {
  /**
   * By their NetIds. Their references are to the actors of {@code world}, or to those that have
   * {@code gone} from it, which are named as in typescript/test/interop/client.ts.
   */
  static Map<Integer, NodeReplica> allOf(
      NodeClient client, WorldSchema schema, World world, Map<String, Object> gone) {
    Map<Integer, NodeReplica> replicas = new TreeMap<>();
    for (String line : client.eval("replicas()").lines().toList()) {
      NodeValues values =
          new NodeValues(
              line,
              name ->
                  name.contains(".")
                      ? gone.get(name)
                      : world.find(Integer.parseInt(name), Object.class));
      replicas.put(
          Integer.valueOf(values.word()),
          new NodeReplica(
              Boolean.parseBoolean(values.word()),
              Integer.parseInt(values.word()),
              values.oneOf(schema.classes())));
    }
    return replicas;
  }

  /** Checks that two clients have the same actors, classes, ownership, parents and values. */
  static void assertSame(
      NodeClient node, World java, WorldSchema schema, Map<String, Object> gone) {
    Map<Integer, NodeReplica> replicas = allOf(node, schema, java, gone);
    assertWithMessage("the NetIds")
        .that(replicas.keySet())
        .containsExactlyElementsIn(java.all(Object.class).stream().map(java::netId).toList());
    replicas.forEach(
        (netId, replica) -> replica.assertSame(java, java.find(netId, Object.class), netId));
  }

  private void assertSame(World java, Object actor, int netId) {
    Object theirParent = java.parent(actor);
    assertWithMessage("the class of %s", netId).that(copy.getClass()).isEqualTo(actor.getClass());
    assertWithMessage("whether %s is owned", netId).that(isOwned).isEqualTo(java.isOwned(actor));
    assertWithMessage("the parent of %s", netId)
        .that(parent)
        .isEqualTo(theirParent == null ? 0 : java.netId(theirParent));
    // An owner's own value may hold actors that have gone, and so have no NetId.
    Portrait portrait = Portrait.ofReplicas(System::identityHashCode);
    for (JavaType.Slot slot : JavaType.of(actor.getClass()).slots()) {
      // Java can only empty a secret that is final.
      boolean isEmptied = slot.isFinal() && slot.name().contains("Secret") && !isOwned;
      assertWithMessage("%s of %s", slot.field().toGenericString(), netId)
          .that(portrait.of(slot.type(), slot.get(copy)))
          .isEqualTo(portrait.of(slot.type(), isEmptied ? null : slot.get(actor)));
    }
  }
}
