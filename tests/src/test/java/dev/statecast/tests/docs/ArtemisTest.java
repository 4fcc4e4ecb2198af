package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.EntitySubscription;
import com.artemis.WorldConfiguration;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.Bag;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The code of docs/guides/ecs.md for Artemis, which needs its components to be public. */
public class ArtemisTest {
  @Replicated
  public abstract static class NetComponent extends Component {}

  public static class Fuel extends NetComponent {
    @ReplicatedProperty int litres;
  }

  public static class Stalled extends NetComponent {}

  @Replicated
  static class NetEntity {
    @ReplicatedProperty(component = true)
    final List<NetComponent> components = new ArrayList<>();

    int id;
  }

  /** Marks the entities that are replicated. */
  public static class Networked extends Component {}

  static class PublishSystem extends IteratingSystem {
    private final Map<Integer, NetEntity> actors = new HashMap<>();
    private final Bag<Component> all = new Bag<>();
    private final World server;

    PublishSystem(World server) {
      super(Aspect.all(Networked.class));
      this.server = server;
    }

    @Override
    protected void inserted(int id) {
      actors.put(id, new NetEntity());
      server.spawn(actors.get(id));
    }

    @Override
    protected void process(int id) {
      List<NetComponent> components = actors.get(id).components;
      components.clear();
      all.clear();
      world.getComponentManager().getComponentsFor(id, all);
      for (int i = 0; i < all.size(); i++) {
        if (all.get(i) instanceof NetComponent component) {
          components.add(component);
        }
      }
    }

    @Override
    protected void removed(int id) {
      server.despawn(actors.remove(id));
    }
  }

  private static void follow(World client, com.artemis.World ecs) {
    client.onSpawn(NetEntity.class, entity -> entity.id = ecs.create());
    client.onSpawn(
        NetComponent.class, part -> ecs.edit(((NetEntity) client.parent(part)).id).add(part));
    client.onDespawn(
        NetComponent.class,
        part -> {
          int id = ((NetEntity) client.parent(part)).id;
          // Another of its class may have taken its place.
          if (ecs.getMapper(part.getClass()).get(id) == part) {
            ecs.edit(id).remove(part);
          }
        });
    client.onDespawn(NetEntity.class, entity -> ecs.delete(entity.id));
  }

  @Test
  void theClientsAspectsFollowTheServersEntity() {
    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      var ours =
          new com.artemis.World(
              new WorldConfiguration().setSystem(new PublishSystem(network.server())));
      var theirs = new com.artemis.World();
      follow(network.client(0), theirs);
      EntitySubscription running =
          theirs.getAspectSubscriptionManager().get(Aspect.all(Fuel.class).exclude(Stalled.class));
      Runnable frame =
          () -> {
            ours.process();
            network.settle();
            theirs.process();
          };

      int truck = ours.create();
      ours.edit(truck).add(new Networked()).create(Fuel.class).litres = 40;
      frame.run();
      int replica = running.getEntities().get(0);
      assertThat(theirs.getMapper(Fuel.class).get(replica).litres).isEqualTo(40);

      ours.edit(truck).add(new Stalled()).add(new Fuel());
      frame.run();
      assertThat(running.getEntities().size()).isEqualTo(0);
      assertThat(theirs.getMapper(Fuel.class).get(replica).litres).isEqualTo(0);

      ours.edit(truck).remove(Stalled.class);
      frame.run();
      assertThat(running.getEntities().size()).isEqualTo(1);

      ours.delete(truck);
      frame.run();
      assertThat(theirs.getEntityManager().isActive(replica)).isFalse();
    }
  }
}
