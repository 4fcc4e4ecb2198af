package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import dev.statecast.World;
import dev.statecast.WorldSchema;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.internal.engine.Internals;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.tests.GameSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The types that the random programs lack, in the large schema that this module's tests share. */
class NodeTypesTest {
  @ReplicatedStruct
  static class Lure {
    int weight = 1;
  }

  abstract static class Feathered extends Lure {
    String colour = "red";
  }

  private static final class Winged extends Feathered {
    long span = 2;
  }

  static class Baited extends Lure {
    Falcon favourite;
  }

  @ReplicatedStruct
  static class Perch<T> {
    T sitter;
  }

  @ReplicatedStruct
  static class Kit {
    List<Lure> lures = new ArrayList<>();
    Perch<Falcon> perch = new Perch<>();
    Class<? extends Falcon> breed;
    Class<? extends Lure> bestLure;
    Vector2 place = new Vector2(1, 2);
    Array<Falcon> flock = new Array<>();
    TextureRegion picture;
  }

  @Replicated
  static class Falconer {
    @Replicated
    @SuppressWarnings("ClassCanBeStatic") // Its outer object is to travel.
    class Glove {
      @ReplicatedProperty int size = 9;
    }

    @ReplicatedProperty Kit kit = new Kit();

    @Rpc(value = To.AUTHORITY, anyone = true)
    void equip(Kit given) {
      kit = given;
    }
  }

  @AutoClose private final NodeGame game = new NodeGame();
  private final World server = game.server();

  @Test
  void theFingerprintAndTheDescriptionAreJavas() {
    SteppedClient client = game.join();
    assertThat(client.eval("GameSchema.definition.fingerprint"))
        .isEqualTo(
            Base64.getEncoder().encodeToString(Internals.engine(server).env.schema.fingerprint));
    assertThat(client.eval("GameSchema.description()")).isEqualTo(GameSchema.get().description());
  }

  @Test
  void soAreThoseOfStructsThatNoPropertyHolds(@TempDir Path generated) {
    String source =
        """
        package game;
        import dev.statecast.annotations.*;
        @ReplicatedStruct class Unused { java.util.UUID id; }
        @ReplicatedStruct class Item { int count; }
        @ReplicatedStruct class Sword extends Item { int damage; }
        @ReplicatedStruct class Spell { int cost; }
        @ReplicatedStruct class Curse extends Spell { int turns; }
        @ReplicatedEvent record Cast(Spell spell) {}
        @Replicated class Hero { @Rpc(To.AUTHORITY) void take(Item item) {} }
        """;
    SchemaSources sources = SchemaSources.of("game.Game", source);
    WorldSchema schema =
        sources.withOptions("-Astatecast.typescript=" + generated).compile().schema();
    try (NodeGame small = new NodeGame(schema)) {
      assertThat(small.join(generated).eval("GameSchema.description()"))
          .isEqualTo(schema.description());
    }
  }

  @Test
  void subclassesClassesAdaptersAndAssetsArriveAndGoBack() {
    Falcon falcon = new Falcon();
    Falconer falconer = new Falconer();
    Falconer apprentice = new Falconer();
    Kit kit = falconer.kit;
    Baited baited = new Baited();
    baited.favourite = falcon;
    kit.lures.addAll(List.of(new Lure(), new Winged(), baited));
    kit.perch.sitter = falcon;
    kit.breed = Falcon.class;
    kit.bestLure = Winged.class;
    kit.flock.add(falcon);
    kit.picture = new TextureRegion();
    server.assets().add(TextureRegion.class, Map.of("hood", kit.picture));
    server.spawn(falcon);
    server.spawn(falconer);
    server.spawn(apprentice);
    server.spawn(falconer.new Glove());
    SteppedClient client = game.join();
    client.run(
        "[falconer, apprentice] = world.all(Falconer).sort((a, b) => world.netId(a) - world.netId(b))");
    String bird = "Falcon { height: 0, mate: null, name: null }";

    assertThat(client.eval("falconer.kit"))
        .isEqualTo(
            ("Kit { bestLure: 'Winged', breed: [class Falcon], flock: [ BIRD ], lures: [ Lure { weight: 1 },"
                    + " Winged { weight: 1, colour: 'red', span: 2n }, Baited { weight: 1, favourite: BIRD } ],"
                    + " perch: PerchFalcon { sitter: BIRD }, picture: 'hood', place: Xy { x: 1, y: 2 } }")
                .replace("BIRD", bird));
    assertThat(client.eval("world.all(Glove).map((it) => [it.size, it.outer === falconer])"))
        .isEqualTo("[ [ 9, true ] ]");

    ((Winged) kit.lures.get(1)).span = 3;
    kit.lures.set(0, new Winged());
    kit.lures.set(2, new Lure());
    game.settle();
    game.play(client, "FalconerRpc.equip(world, apprentice, falconer.kit)");
    assertThat(((Winged) apprentice.kit.lures.get(1)).span).isEqualTo(3);
    assertThat(server.toJson(apprentice)).isEqualTo(server.toJson(falconer));
    assertThat(client.eval("warnings")).isEqualTo("[]");
  }
}
