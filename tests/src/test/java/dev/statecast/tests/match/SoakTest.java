package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Recording;
import dev.statecast.tests.match.Party.Gamer;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Honest peers come, go, pause and lose their links at random. */
class SoakTest {
  @Seeds(8)
  void honestPeersNeverDisagreeOrHang(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    MatchOptions options =
        Party.TWO
            .withPlayers(4, 8)
            .withMaxRollback(new int[] {0, 4, 15, 15}[random.nextInt(4)])
            .withTimeout(Duration.ofSeconds(2));
    options = random.nextInt(4) == 0 ? options.withDedicatedHost() : options;
    options = random.nextInt(4) == 0 ? options.withInputDelay(random.nextInt(12)) : options;
    WorldOptions worlds = WorldOptions.defaults();
    worlds = random.nextInt(4) == 0 ? worlds.withResumeGrace(Duration.ofSeconds(3)) : worlds;
    List<String> log = new ArrayList<>();
    try (Party party =
        new Party(
            options,
            Party.lag(20 + random.nextInt(200))
                .withJitter(Duration.ofMillis(random.nextInt(40)))
                .withLoss(random.nextInt(3) * 0.05)
                .withSeed(seed),
            worlds)) {
      party.isMesh = true;
      party.network.setDatagrams(random.nextBoolean());
      Map<Gamer, Recording> recordings = new LinkedHashMap<>();
      for (int i = 0; i < 6; i++) {
        party.join();
      }
      party.mash(seed).play(200);
      for (int round = 0; round < 14; round++) {
        List<Gamer> live = party.gamers.stream().filter(SoakTest::isLive).toList();
        Gamer host =
            live.stream().filter(each -> each.match.isHost()).reduce((a, b) -> b).orElse(null);
        if (live.size() < 2) {
          break;
        }
        Gamer one = live.get(random.nextInt(live.size()));
        one = host != null && random.nextInt(4) == 0 ? host : one;
        int act = random.nextInt(8);
        log.add(act + ":" + party.gamers.indexOf(one) + "@" + one.match.step());
        switch (act) {
          case 0, 1, 2 -> {
            if (host != null) {
              World world = party.newWorld();
              var toHost = party.network.link(world, host.world);
              live.stream()
                  .filter(each -> each != host)
                  .forEach(each -> party.network.link(world, each.world));
              Gamer late =
                  party.add(
                      world, act == 0 ? Match.watch(world, toHost) : Match.join(world, toHost));
              late.mash(round);
              recordings.put(late, late.match.record());
            }
          }
          case 3 -> one.match.leave();
          case 4 -> {
            one.world.close();
          }
          case 5 -> {
            party.network.stall(one.world);
            party.play(random.nextInt(60));
            party.network.resume(one.world);
          }
          case 6 -> {
            if (host != null && one != host) {
              party.network.cutSilently(one.world, host.world);
            }
          }
          default -> {
            party.network.cutSilently(one.world);
            party.play(random.nextInt(30));
            one.world.close();
          }
        }
        party.play(random.nextInt(4) > 0 ? random.nextInt(25) : random.nextInt(250));
      }
      party.play(2400);
      List<Long> before = party.gamers.stream().map(each -> each.match.confirmedStep()).toList();
      party.play(120);

      for (Gamer each : party.gamers) {
        int index = party.gamers.indexOf(each);
        String where = "world " + index + " after " + log;
        assertWithMessage(where).that(each.desyncs).isEmpty();
        assertWithMessage(where)
            .that(String.valueOf(each.match.stopReason()))
            .doesNotContain("bad input");
        if (isLive(each)) {
          assertWithMessage(where)
              .that(each.match.confirmedStep())
              .isGreaterThan(before.get(index));
        }
      }
      for (Recording recording : recordings.values()) {
        if (recording.lastStep() > recording.firstStep()) {
          World viewer = party.newWorld();
          Gamer playback = new Gamer(viewer, Match.play(viewer, recording));
          playback.match.fastForward(Long.MAX_VALUE);
          viewer.tick();
          assertThat(playback.match.stopReason()).isNull();
          assertThat(playback.match.step()).isEqualTo(recording.lastStep());
        }
      }
    }
  }

  private static boolean isLive(Gamer gamer) {
    return gamer.match.stopReason() == null;
  }
}
