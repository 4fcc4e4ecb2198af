package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Interpolation;
import dev.statecast.World;
import dev.statecast.tests.core.CoreActor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The server ticks every 50 ms, and the client draws every 10. */
class InterpolationTest {
  private final Worlds worlds = new Worlds();
  private final World server = worlds.server;
  private final World client = worlds.join();
  private final CoreActor actor = new CoreActor();
  private final Interpolation<CoreActor> smooth =
      client.interpolate(CoreActor.class, Duration.ofMillis(150));
  private final Random random = new Random(1);
  private CoreActor replica;
  private int longestWaitInDraws;

  @BeforeEach
  void spawn() {
    int id = server.spawn(actor);
    worlds.network.settle();
    replica = client.find(id, CoreActor.class);
  }

  @AfterEach
  void close() {
    worlds.close();
  }

  /** What a track shows in each draw, while the server makes a change in each of its ticks. */
  private List<Double> draw(
      int serverTicks, Runnable change, Interpolation.Track<CoreActor> track) {
    List<Double> drawn = new ArrayList<>();
    for (int draw = 0, wait = 0; draw < 5 * serverTicks; draw++) {
      worlds.network.advance(Duration.ofMillis(10));
      if (draw % 5 == 0) {
        change.run();
        server.tick();
      }
      if (wait-- == 0) {
        client.tick();
        wait = random.nextInt(longestWaitInDraws + 1);
      }
      drawn.add(track.get(replica));
    }
    return drawn;
  }

  @Test
  void steadyMotionIsDrawnSteadilyUnderJitter() {
    Interpolation.Track<CoreActor> x = smooth.linear(each -> each.x);
    longestWaitInDraws = 8;
    List<Double> drawn = draw(200, () -> actor.x += 5, x);

    for (int i = 50; i < drawn.size(); i++) {
      assertThat(drawn.get(i) - drawn.get(i - 1)).isWithin(0.06).of(1);
    }
    assertThat(actor.x - x.get(replica)).isWithin(6).of(14);
  }

  @Test
  void anActorSetsOffAfterARestWithNoJumpAndStopsWhereItIs() {
    Interpolation.Track<CoreActor> x = smooth.linear(each -> each.x);
    List<Double> drawn = draw(100, () -> {}, x);
    drawn.addAll(draw(10, () -> actor.x += 5, x));
    drawn.addAll(draw(10, () -> {}, x));

    for (int i = 1; i < drawn.size(); i++) {
      assertThat(drawn.get(i) - drawn.get(i - 1)).isWithin(0.53).of(0.53);
    }
    assertThat(x.get(replica)).isEqualTo(50);
  }

  @Test
  void anglesGoTheShortWayRound() {
    Interpolation.Track<CoreActor> degrees = smooth.degrees(each -> each.x);
    Interpolation.Track<CoreActor> radians = smooth.radians(each -> Math.toRadians(each.x));
    draw(10, () -> actor.x = 350, degrees);
    Interpolation.Track<CoreActor> sines =
        each -> {
          assertThat(Math.sin(radians.get(each)))
              .isWithin(1e-9)
              .of(Math.sin(Math.toRadians(degrees.get(each))));
          return Math.cos(radians.get(each));
        };

    List<Double> cosines = draw(10, () -> actor.x = 10, sines);
    assertThat(Collections.min(cosines)).isAtLeast(Math.cos(Math.toRadians(10.01)));
    assertThat(Collections.max(cosines)).isGreaterThan(Math.cos(Math.toRadians(2)));
  }

  @Test
  void aTeleportSlidesOnNoTrack() {
    smooth.linear(each -> each.x, 20);
    Interpolation.Track<CoreActor> y = smooth.linear(each -> each.y, 20);
    Runnable teleport =
        () -> {
          actor.x = 500;
          actor.y = 3;
        };

    assertThat(new HashSet<>(draw(10, teleport, y))).containsExactly(0.0, 3.0);
  }

  @Test
  void aCounterMarksAShortTeleport() {
    Interpolation.Track<CoreActor> x = smooth.linear(each -> each.x);
    smooth.teleportOnChange(each -> each.y);

    assertThat(new HashSet<>(draw(10, () -> actor.x = actor.y = 1, x))).containsExactly(0.0, 1.0);
  }

  @Test
  void whatIsNoReplicaShowsItsPresentValue() {
    Interpolation.Track<CoreActor> x = smooth.linear(each -> each.x);
    server.handOver(actor, worlds.network.connectionTo(client));
    worlds.network.settle();
    replica.x = 42;

    assertThat(x.get(replica)).isEqualTo(42);
    assertThat(x.get(new CoreActor())).isEqualTo(0);
  }
}
