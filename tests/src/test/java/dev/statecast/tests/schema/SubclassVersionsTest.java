package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two locked builds, of which only the later has some subclasses. */
class SubclassVersionsTest {
  private static final String BUFF = "@Replicated class Buff { @ReplicatedProperty int turns; }";

  @TempDir static Path folder;
  private static Version old;
  private static Version next;

  @BeforeAll
  static void compile() throws IOException {
    old = Version.first(BUFF + "@Replicated class Venom extends Buff {}", folder);
    next =
        old.next(BUFF + "class Poison extends Buff {} @Replicated class Venom extends Poison {}");
  }

  @Test
  void oneBetweenTwoMarkedClassesBreaksNothing() {
    next.compiled().changes().assertCompatible();
  }

  @Test
  void anOlderClientSeesTheParent() throws Exception {
    try (TestNetwork net = new TestNetwork(next.schema())) {
      World client = net.addClient(old.schema(), WorldOptions.defaults());
      client.onWarning(warning -> assertThat(warning).contains("Poison"));
      Object poison = next.make("Poison");
      Version.set(poison, "turns", 3);
      int poisonId = net.server().spawn(poison);
      int venomId = net.server().spawn(next.make("Venom"));
      net.settle();
      assertThat(Version.show(client, poisonId, "turns")).isEqualTo("Buff turns=3");
      assertThat(Version.show(client, venomId)).isEqualTo("Venom");
    }
  }

  @Test
  void anOlderServerAcceptsItAsTheParent() throws Exception {
    try (TestNetwork net = new TestNetwork(old.schema())) {
      net.server().accept(old.make("Buff").getClass());
      net.server().onWarning(warning -> assertThat(warning).contains("Poison"));
      World client = net.addClient(next.schema(), WorldOptions.defaults());
      net.settle();
      int netId = client.spawn(next.make("Poison"));
      net.settle();
      assertThat(Version.show(net.server(), netId)).isEqualTo("Buff");
    }
  }
}
