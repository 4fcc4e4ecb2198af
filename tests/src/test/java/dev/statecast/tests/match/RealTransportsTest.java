package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.Ticking;
import dev.statecast.tests.match.Party.Gamer;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mesh of three plays, and outlives its host, over each transport. */
class RealTransportsTest {
  @ParameterizedTest
  @ValueSource(strings = {"tcp", "ws", "quic"})
  void threePlayersEndEqual(String scheme) throws Exception {
    String serving = "";
    String trusting = "";
    if (scheme.equals("quic")) {
      X509Bundle identity =
          new CertificateBuilder()
              .subject("CN=match")
              .addSanIpAddress("127.0.0.1")
              .setIsCertificateAuthority(true)
              .buildSelfSigned();
      var cert = identity.toTempCertChainPem();
      serving = "?cert=" + cert + "&key=" + identity.toTempPrivateKeyPem();
      trusting = "?trust=" + cert;
    }
    try (World first = new World(GameSchema.get());
        World second = new World(GameSchema.get());
        World third = new World(GameSchema.get())) {
      String ofHost = first.listen(scheme + "://127.0.0.1:0" + serving) + trusting;
      String ofSecond = second.listen(scheme + "://127.0.0.1:0" + serving) + trusting;
      Gamer host =
          new Gamer(
              first,
              Match.host(
                  first, MatchOptions.of(240).withPlayers(3).withTimeout(Duration.ofMinutes(1))));
      Gamer one = new Gamer(second, Match.join(second, second.connect(ofHost)));
      Gamer other = new Gamer(third, Match.join(third, third.connect(ofHost)));
      third.connect(ofSecond);
      List.of(host, one, other).forEach(each -> each.mash(each == host ? 1 : 2));

      Ticking.until(
          () ->
              one.states.size() > 100 && one.match.connectionTo(other.match.localPlayer()) != null,
          first,
          second,
          third);
      host.world.close();
      Ticking.until(
          () ->
              Stream.of(one, other)
                  .allMatch(each -> each.states.size() > 300 && each.match.players().size() == 2),
          second,
          third);

      assertThat(one.comings).isEqualTo(other.comings);
      Party.assertSameStates(host, one);
      Party.assertSameStates(one, other);
    }
  }
}
