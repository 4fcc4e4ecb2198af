package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import org.junit.jupiter.api.Test;

/** "Extend a library's class" in docs/guides/libraries.md. */
class InheritedFieldsTest {
  static class Shape {
    private String id = "";
    private float width;
  }

  @Replicated(inheritedFields = {"id", "width"})
  static class Crate extends Shape {
    int hits;
  }

  @Test
  void theNamedFieldsTravel() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      Crate crate = new Crate();
      ((Shape) crate).id = "box";
      ((Shape) crate).width = 3;
      crate.hits = 1;

      network.server().spawn(crate);
      network.settle();

      Crate copy = network.client(0).all(Crate.class).get(0);
      assertThat(((Shape) copy).id).isEqualTo("box");
      assertThat(((Shape) copy).width).isEqualTo(3f);
      assertThat(copy.hits).isEqualTo(0);
    }
  }
}
