package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds one client to what the server's {@link Cast} really was. */
final class Witness {
  private static final Pattern SECRET = Pattern.compile(Cast.SECRET + "\\d+;");

  /** The secrets that its units have had while it owned them. */
  final Set<String> secretsAllowed = new HashSet<>();

  private final World client;
  private final Cast cast;
  private final List<byte[]> received;
  private final Map<Integer, Integer> newestFrames = new HashMap<>();

  /** A budget may let the global channel's values lag behind its enters. */
  private final boolean hasBudget;

  Witness(TestNetwork network, World client, Cast cast, boolean hasBudget) {
    this.client = client;
    this.cast = cast;
    this.hasBudget = hasBudget;
    received = network.record(client);
    client.onSpawn(NetUnit.class, this::checkUnit);
    client.onUpdate(NetUnit.class, this::checkUnit);
    client.onUpdate(NetClock.class, clock -> checkWholeFrame(clock, unitsBySerial()));
  }

  void checkAfterTick() {
    Map<Integer, NetUnit> units = unitsBySerial();
    for (NetUnit unit : units.values()) {
      assertWithMessage("no stale reference")
          .that(unit.target)
          .isSameInstanceAs(units.get(unit.targetSerial));
    }
    for (byte[] message : received) {
      Matcher secrets = SECRET.matcher(new String(message, StandardCharsets.ISO_8859_1));
      while (secrets.find()) {
        assertWithMessage("secrets stay home").that(secretsAllowed).contains(secrets.group());
      }
    }
    received.clear();
  }

  /** What it has of the global channel, which every client sees. */
  Map<Integer, String> globalPortraits() {
    Map<Integer, String> portraits = new HashMap<>();
    unitsBySerial().forEach((serial, unit) -> portraits.put(serial, unit.portrait()));
    portraits.keySet().retainAll(cast.globalAt(cast.clock.frame).keySet());
    return portraits;
  }

  private void checkUnit(NetUnit unit) {
    assertWithMessage("whole frames")
        .that(unit.portrait())
        .isEqualTo(cast.portrait(unit.serial, unit.frame));
    Integer before = newestFrames.put(unit.serial, unit.frame);
    assertWithMessage("newest wins").that(unit.frame).isAtLeast(before == null ? 0 : before);
  }

  private void checkWholeFrame(NetClock clock, Map<Integer, NetUnit> units) {
    if (!hasBudget && !client.isMine(clock)) {
      cast.globalAt(clock.frame)
          .forEach(
              (serial, portrait) ->
                  assertWithMessage("whole frames")
                      .that(units.containsKey(serial) ? units.get(serial).portrait() : null)
                      .isEqualTo(portrait));
    }
  }

  private Map<Integer, NetUnit> unitsBySerial() {
    Map<Integer, NetUnit> units = new HashMap<>();
    for (NetUnit unit : client.all(NetUnit.class)) {
      assertThat(units.put(unit.serial, unit)).isNull();
    }
    return units;
  }
}
