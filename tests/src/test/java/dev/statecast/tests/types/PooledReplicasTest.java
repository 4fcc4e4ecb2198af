package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A pooled replica keeps nothing of the collections and structs of its last life. */
class PooledReplicasTest extends ServerAndClient {
  @ReplicatedStruct
  static class RocketPayload {
    int mass;
    final Set<String> parts = new HashSet<>();
  }

  @Replicated
  static class PooledRocket {
    @ReplicatedProperty final List<Integer> trail = new ArrayList<>();
    @ReplicatedProperty final RocketPayload payload = new RocketPayload();
    @ReplicatedProperty final Vector2 velocity = new Vector2();
    @ReplicatedProperty Map<String, Integer> hits;

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    final int[] codes = new int[2];
  }

  @Test
  void aSecondLifeStartsClean() {
    Deque<PooledRocket> pool = new ArrayDeque<>(List.of(new PooledRocket()));
    client.factory(PooledRocket.class, pool::remove, pool::add);
    PooledRocket first = new PooledRocket();
    first.trail.addAll(List.of(1, 2, 3));
    first.payload.mass = 5;
    first.payload.parts.add("fin");
    first.velocity.set(1, 2);
    first.hits = Map.of("wall", 1);
    first.codes[1] = 42;
    PooledRocket copy = replicate(first);
    server.setOwner(first, network.connectionTo(client));
    network.tick();
    assertThat(copy.codes[1]).isEqualTo(42);
    server.despawn(first);
    network.tick();

    PooledRocket second = new PooledRocket();
    second.trail.add(9);

    assertThat(replicate(second)).isSameInstanceAs(copy);
    assertThat(copy.trail).containsExactly(9);
    assertThat(copy.payload.mass).isEqualTo(0);
    assertThat(copy.payload.parts).isEmpty();
    assertThat(copy.velocity).isEqualTo(new Vector2());
    assertThat(copy.hits).isNull();
    assertThat(copy.codes).isEqualTo(new int[2]);
  }
}
