package dev.statecast.internal.cluster;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.cluster.ClusterNumbers.InterestKind;
import dev.statecast.internal.cluster.Interests.Interest;
import dev.statecast.internal.cluster.MigrationState.Hop;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.Revision;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Released servers read and write these bytes and numbers, so none may change. */
class ClusterWireTest {
  @Test
  void interestKindsKeepTheirNumbers() throws IllegalAccessException {
    Map<Integer, String> names = new TreeMap<>();
    for (var field : InterestKind.class.getFields()) {
      names.put(field.getInt(null), field.getName());
    }

    assertThat(names.toString())
        .isEqualTo("{0=VIEW, 1=UNVIEW, 2=SUBSCRIBE, 3=UNSUBSCRIBE, 4=FILTER, 5=UNFILTER}");
  }

  @Test
  void conditionsKeepTheirNumbers() {
    List<Condition> read = new ArrayList<>();
    for (int number = 0; number <= Condition.values().length; number++) {
      read.add(ClusterNumbers.conditionOf(number));
      assertThat(ClusterNumbers.numberOf(read.get(number))).isEqualTo(number);
    }

    assertThat(read.toString())
        .isEqualTo(
            "[null, ALWAYS, OWNER_ONLY, SKIP_OWNER, INITIAL_ONLY, INITIAL_OR_OWNER, SERVER_ONLY]");
    assertThrows(MalformedException.class, () -> ClusterNumbers.conditionOf(7));
  }

  @Test
  void aPayloadKeepsItsBytes() {
    var sent =
        new MigrationPayload(5, false, new byte[] {9, 8}, List.of(3, 300), MigrationMetadata.NONE);
    byte[] bytes = bytesOf(sent.returned(6)::write);

    MigrationPayload read = MigrationPayload.read(WireReader.of(bytes), MigrationMetadata.NONE);

    assertThat(HexFormat.of().formatHex(bytes)).isEqualTo("060102090803ac02");
    assertThat(read.epoch()).isEqualTo(6);
    assertThat(read.isReturned()).isTrue();
    assertThat(read.content()).isEqualTo(sent.content());
    assertThat(read.netIds()).isEqualTo(sent.netIds());
  }

  @Test
  void aPayloadThatIsCutShortOrHasNoActorIsRefused() {
    for (String hex : List.of("", "0600", "06000509", "0600020908", "0600020908ac")) {
      WireReader in = WireReader.of(HexFormat.of().parseHex(hex));
      assertThrows(
          MalformedException.class, () -> MigrationPayload.read(in, MigrationMetadata.NONE), hex);
    }
  }

  @Test
  void metadataComesBack() {
    var identity =
        new ActorIdentity(
            new UUID(1, 2), new Revision(1, 2, 3), List.of(new UUID(3, 4)), List.of());
    var sent =
        new MigrationMetadata(
            List.of(
                new MigrationMetadata.Member(
                    identity,
                    Condition.OWNER_ONLY,
                    Map.of(7, new UUID(5, 6)),
                    List.of(3L, 1L << 40)),
                new MigrationMetadata.Member(identity, null, Map.of(), List.of())));

    assertThat(MigrationMetadata.read(WireReader.of(bytesOf(sent::write)))).isEqualTo(sent);
  }

  @Test
  void aTrailComesBackUnlessItNamesTooManyServers() {
    List<Hop> longest = Collections.nCopies(64, new Hop(2, 1L << 40));
    byte[] tooLong = Hop.writeAll(Collections.nCopies(65, new Hop(2, 1)));

    assertThat(Hop.readAll(Hop.writeAll(longest))).isEqualTo(longest);
    assertThat(assertThrows(MalformedException.class, () -> Hop.readAll(tooLong)))
        .hasMessageThat()
        .isEqualTo("a trail of more than 64 servers");
  }

  @Test
  void anInterestComesBackAndTheHigherVersionOrAuthorWins() {
    Interest view = new Interest(2, 1, InterestKind.VIEW, "land", List.of(10.0, -1.5, 2.0, 30.0));

    assertThat(Interest.read(WireReader.of(bytesOf(view::write)))).isEqualTo(view);
    assertThat(view.isLaterThan(new Interest(1, 9, InterestKind.UNVIEW, "land", List.of())))
        .isTrue();
    assertThat(view.isLaterThan(new Interest(2, 9, InterestKind.UNVIEW, "land", List.of())))
        .isFalse();
  }

  @Test
  void aServersCredentialsComeBack() {
    Credentials sent = new Credentials();
    sent.proof = new byte[] {1, 2};
    sent.plan = new byte[] {3};
    sent.incarnation = -77;

    Credentials read = overTheWire(sent);

    assertThat(read.proof).isEqualTo(sent.proof);
    assertThat(read.plan).isEqualTo(sent.plan);
    assertThat(read.incarnation).isEqualTo(-77);
    assertThat(Credentials.in(new HandshakeMessage())).isNull();
  }

  @Test
  void aClientsCredentialsComeBack() {
    Credentials sent = new Credentials();
    sent.key = new UUID(-1, 2);
    sent.servers.putAll(Map.of(1, "west:7777", 2, "#east"));

    Credentials read = overTheWire(sent);

    assertThat(read.key).isEqualTo(sent.key);
    assertThat(read.servers).isEqualTo(sent.servers);
    assertThat(read.proof).isEmpty();
  }

  @Test
  void credentialsPastTheirLimitsAreRefused() {
    Credentials longProof = new Credentials();
    longProof.proof = new byte[33];
    Credentials crowded = new Credentials();
    for (int id = 1; id <= 65; id++) {
      crowded.servers.put(id, "host:" + id);
    }

    assertThrows(MalformedException.class, () -> overTheWire(longProof));
    assertThrows(MalformedException.class, () -> overTheWire(crowded));
  }

  @Test
  void aWelcomeCanChangeOnlyTheHostOrTheFragmentOfTheDialledAddress() {
    URI dialled = URI.create("wss://west:1/game?trust=mine");
    String part = ServerGroup.publicPart(URI.create("wss://east:2/other?key=theirs"));

    assertThat(ServerGroup.address(dialled, part).toString())
        .isEqualTo("wss://east:2/game?trust=mine");
    assertThat(ServerGroup.address(dialled, "#east").toString()).isEqualTo(dialled + "#east");
    for (String bad : List.of("", "east:2/path", "east?trust=any", "ea st")) {
      assertThrows(MalformedException.class, () -> ServerGroup.address(dialled, bad), bad);
    }
  }

  private static Credentials overTheWire(Credentials credentials) {
    HandshakeMessage message = new HandshakeMessage();
    credentials.addTo(message);
    byte[] bytes = message.write().toByteArray();
    return Credentials.in(HandshakeMessage.read(bytes, 0, bytes.length));
  }

  private static byte[] bytesOf(Consumer<WireWriter> content) {
    WireWriter out = new WireWriter();
    content.accept(out);
    return out.toByteArray();
  }
}
