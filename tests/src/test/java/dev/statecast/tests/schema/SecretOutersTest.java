package dev.statecast.tests.schema;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A ring's aura takes its ring along, unless a condition may hide rings. Each case is a schema. */
class SecretOutersTest {
  private static final String GAME =
      """
      @ReplicatedStruct class Buff {}
      @ReplicatedStruct class Item {}
      @ReplicatedStruct class Key extends Item {}
      @ReplicatedStruct class Ring extends Item {
        int curse;
        class Aura extends Buff { @Override public String toString() { return "curse " + curse; } }
      }
      @ReplicatedStruct class Signet extends Ring {}
      @Replicated class Bag { @ReplicatedProperty Ring ring; }
      @Replicated class Purse { @ReplicatedProperty Key key; }
      @Replicated class Hero {
        @ReplicatedProperty Buff buff;
        %s;
        @Override public String toString() { return buff.toString(); }
      }
      @ReplicatedAsParent class Cursed extends Hero {
        Cursed() { Ring ring = new Ring(); ring.curse = 42; buff = ring.new Aura(); }
      }""";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | @ReplicatedProperty(condition = Condition.OWNER_ONLY) List<Item> bag",
        "0 | @ReplicatedProperty(condition = Condition.SERVER_ONLY) Signet signet",
        "0 | @ReplicatedProperty(condition = Condition.OWNER_ONLY, component = true) List<Bag> bags",
        "0 | @Replicated(condition = Condition.OWNER_ONLY) static class Safe extends Bag {}",
        "42 | @ReplicatedProperty(condition = Condition.OWNER_ONLY, component = true) List<Purse> purses"
      })
  void aPeerSeesTheRingOnlyIfNoneIsSecretAndASaveAlwaysHasIt(int seen, String member)
      throws Exception {
    Version game = Version.first(GAME.formatted(member), folder);
    try (TestNetwork net = new TestNetwork(game.schema())) {
      World client = net.addClient();
      List<String> warnings = new ArrayList<>();
      net.server().onWarning(warnings::add);
      client.onWarning(warning -> {});
      Object hero = game.make("Cursed");
      int netId = net.server().spawn(hero);
      net.settle();

      assertThat(client.find(netId, Object.class).toString()).isEqualTo("curse " + seen);
      assertThat(warnings).hasSize(seen == 0 ? 1 : 0);
      net.assertConverged();
      World loader = new World(game.schema());
      assertThat(loader.loadJson(net.server().toJson(hero)).root(Object.class).toString())
          .isEqualTo("curse 42");
    }
  }
}
