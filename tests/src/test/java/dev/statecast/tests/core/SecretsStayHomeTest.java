package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.tests.random.Seeds;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The bytes sent to a peer hold no value that it may not see. */
class SecretsStayHomeTest {
  private static final Pattern SECRET = Pattern.compile(CoreGame.SECRET + "\\d+;");

  @Seeds
  void eachSecretOnTheWireBelongsToTheReceiverInThatTick(int seed) {
    int secretsSent = 0;
    try (CoreGame game = new CoreGame(seed, client -> {})) {
      Map<World, List<byte[]>> sent = new LinkedHashMap<>();
      for (int frame = 0; frame < 500; frame++) {
        game.move();
        game.network.clients().forEach(each -> sent.computeIfAbsent(each, game.network::record));
        game.server.tick();

        for (World client : sent.keySet()) {
          List<String> secrets = secretsIn(sent.get(client));
          if (!secrets.isEmpty()) {
            assertThat(secretsOf(game.network.connectionTo(client), game.server))
                .containsAtLeastElementsIn(Set.copyOf(secrets));
          }
          secretsSent += secrets.size();
          sent.get(client).clear();
          client.tick();
        }
      }
    }
    assertWithMessage("secrets that owners were sent").that(secretsSent).isGreaterThan(0);
  }

  private static List<String> secretsIn(List<byte[]> messages) {
    return messages.stream()
        .flatMap(bytes -> SECRET.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).results())
        .map(MatchResult::group)
        .toList();
  }

  private static List<String> secretsOf(Connection owner, World server) {
    List<String> secrets = new ArrayList<>();
    for (CoreSoldier soldier : server.all(CoreSoldier.class)) {
      if (owner.equals(server.owner(soldier))) {
        Collections.addAll(secrets, soldier.password, soldier.orders);
        secrets.addAll(soldier.letters);
      }
    }
    return secrets;
  }
}
