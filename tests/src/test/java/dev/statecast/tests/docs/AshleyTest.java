package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The code of docs/guides/ecs.md for Ashley. */
class AshleyTest {
  @Replicated
  abstract static class SharedComponent implements Component {}

  static class Vitality extends SharedComponent {
    @ReplicatedProperty int hitPoints;
  }

  static class Ablaze extends SharedComponent {}

  static class Pathfinder implements Component {}

  @Replicated
  static class SharedEntity extends Entity {
    private final List<SharedComponent> shared = new ArrayList<>();

    @ReplicatedProperty(component = true)
    List<SharedComponent> getShared() {
      shared.clear();
      for (int i = 0; i < getComponents().size(); i++) {
        if (getComponents().get(i) instanceof SharedComponent component) {
          shared.add(component);
        }
      }
      return shared;
    }

    void setShared(List<SharedComponent> wanted) {
      for (SharedComponent old : getShared()) {
        if (!wanted.contains(old)) {
          remove(old.getClass());
        }
      }
      wanted.stream().filter(each -> each != null).forEach(this::add);
    }
  }

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);

  @AfterEach
  void close() {
    network.close();
  }

  private SharedEntity spawnWolf() {
    Vitality vitality = new Vitality();
    vitality.hitPoints = 30;
    SharedEntity wolf = new SharedEntity();
    wolf.add(vitality).add(new Pathfinder());
    server.spawn(wolf);
    return wolf;
  }

  @Test
  void theClientsFamiliesFollowTheServersEntity() {
    Engine engine = new Engine();
    client.onSpawn(SharedEntity.class, engine::addEntity);
    client.onDespawn(SharedEntity.class, engine::removeEntity);
    var burning = engine.getEntitiesFor(Family.all(Vitality.class, Ablaze.class).get());
    SharedEntity wolf = spawnWolf();
    network.settle();
    Entity replica = engine.getEntities().first();
    assertThat(replica.getComponent(Vitality.class).hitPoints).isEqualTo(30);
    assertThat(replica.getComponent(Pathfinder.class)).isNull();
    replica.add(new Pathfinder());

    wolf.add(new Ablaze());
    wolf.getComponent(Vitality.class).hitPoints = 25;
    network.settle();
    assertThat(burning).containsExactly(replica);
    assertThat(replica.getComponent(Vitality.class).hitPoints).isEqualTo(25);

    wolf.remove(Ablaze.class);
    network.settle();
    assertThat(burning).isEmpty();
    assertThat(replica.getComponent(Pathfinder.class)).isNotNull();

    server.despawn(wolf);
    network.settle();
    assertThat(engine.getEntities()).isEmpty();
  }

  @Test
  void anEntityIsSavedWithItsComponents() throws IOException {
    String json = server.toJson(spawnWolf());

    Entity loaded = server.loadJson(json).root(SharedEntity.class);

    assertThat(loaded.getComponent(Vitality.class).hitPoints).isEqualTo(30);
  }
}
