package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.calls.Futures.resultOf;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What arguments and results can be. */
class ValuesTest extends Party {
  enum Tint {
    RED,
    BLUE
  }

  sealed interface Aim {}

  record AtPoint(float x) implements Aim {}

  record AtActor(Caller actor) implements Aim {}

  @ReplicatedStruct
  static class Satchel {
    Map<Tint, List<String>> things = new EnumMap<>(Tint.class);
  }

  @Replicated
  static class CallMirror {
    List<Object> got;
    World world;

    @Rpc(value = To.AUTHORITY, anyone = true)
    @SuppressWarnings("UnusedMethod") // The stub reaches it through a handle.
    private char primitives(
        boolean a,
        byte b,
        short c,
        char d,
        int e,
        long f,
        float g,
        double h,
        Integer i,
        Long j,
        String k) {
      got = Arrays.asList(a, b, c, d, e, f, g, h, i, j, k);
      return d;
    }

    @Rpc(value = To.AUTHORITY, anyone = true)
    Satchel values(Satchel satchel, Optional<Aim> aim, UUID id, int... numbers) throws IOException {
      got = Arrays.asList(aim, id, Arrays.toString(numbers));
      return satchel;
    }

    @Rpc(value = To.AUTHORITY, anyone = true)
    Caller summon(int health) {
      Caller summoned = new Caller();
      summoned.health = health;
      world.spawn(summoned);
      return summoned;
    }
  }

  private final CallMirror mirror = new CallMirror();
  private CallMirror replica;

  @BeforeEach
  void spawn() {
    mirror.world = server;
    int id = server.spawn(mirror);
    network.settle();
    replica = other.find(id, CallMirror.class);
  }

  @Test
  void elevenArgumentsKeepTheirOrderAndTheirExtremes() {
    var answer =
        CallMirrorRpc.primitives(
            other,
            replica,
            true,
            Byte.MIN_VALUE,
            Short.MIN_VALUE,
            Character.MAX_VALUE,
            -1,
            Long.MIN_VALUE,
            -0f,
            Double.NaN,
            null,
            0L,
            "");
    network.settle();
    assertThat(mirror.got)
        .isEqualTo(
            Arrays.asList(
                true,
                Byte.MIN_VALUE,
                Short.MIN_VALUE,
                Character.MAX_VALUE,
                -1,
                Long.MIN_VALUE,
                -0f,
                Double.NaN,
                null,
                0L,
                ""));
    assertThat(resultOf(answer)).isEqualTo(Character.MAX_VALUE);
  }

  @Test
  void nestedValuesTravelAsTheyWereAtTheCall() {
    Satchel satchel = new Satchel();
    satchel.things.put(Tint.BLUE, Arrays.asList("gem", null));
    UUID id = new UUID(1, -2);
    var answer =
        CallMirrorRpc.values(other, replica, satchel, Optional.of(new AtActor(seen)), id, 1, 2);
    satchel.things.clear();
    network.settle();
    assertThat(mirror.got).containsExactly(Optional.of(new AtActor(hero)), id, "[1, 2]").inOrder();
    assertThat(resultOf(answer).things).containsExactly(Tint.BLUE, Arrays.asList("gem", null));
  }

  @Test
  @SuppressWarnings("NullOptional") // It must not become an empty one.
  void nullsTravel() {
    var answer = CallMirrorRpc.values(other, replica, null, null, null, (int[]) null);
    network.settle();
    assertThat(mirror.got).containsExactly(null, null, "null").inOrder();
    assertThat(resultOf(answer)).isNull();
  }

  @Test
  void anActorThatIsNotSpawnedIsNull() {
    var unused =
        CallMirrorRpc.values(other, replica, null, Optional.of(new AtActor(new Caller())), null);
    network.settle();
    assertThat(mirror.got.get(0)).isEqualTo(Optional.of(new AtActor(null)));
  }

  @Test
  void aResultMayBeAnActorThatTheCallSpawned() {
    server.global().subscribe(to(other), 5000);
    var answer = CallMirrorRpc.summon(other, replica, 7);
    network.settle();
    assertThat(resultOf(answer).health).isEqualTo(7);
    assertThat(other.all(Caller.class)).contains(resultOf(answer));
  }

  @Test
  void theAuthoritysOwnCallGetsCopiesToo() {
    Satchel satchel = new Satchel();
    satchel.things.put(Tint.RED, List.of("rope"));
    Satchel copy = resultOf(CallMirrorRpc.values(server, mirror, satchel, Optional.empty(), null));
    assertThat(copy).isNotSameInstanceAs(satchel);
    assertThat(copy.things).isEqualTo(satchel.things);
  }
}
