package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Calls that no generated stub would make. Each hurts only its sender. */
class BadCallsTest extends Party {
  private static final int EVENT = 0;
  private static final int RPC = 1;
  private static final int RESULT = 2;
  private static final byte[] NOTHING = {};

  /** {@code Bid(-1)}: field 1, zigzag 1. */
  private static final byte[] NEGATIVE_BID = {8, 1};

  BadCallsTest() {
    super(Limits.defaults().withMaxCallsPerClientFrame(3));
  }

  private static int numberOf(String declaration) {
    Matcher line =
        Pattern.compile(Pattern.quote(declaration) + " = (\\d+)")
            .matcher(GameSchema.get().description());
    assertThat(line.find()).isTrue();
    return Integer.parseInt(line.group(1));
  }

  private static UnknownFieldSet.Field number(int value) {
    return UnknownFieldSet.Field.newBuilder().addVarint(Integer.toUnsignedLong(value)).build();
  }

  private byte[] call(int kind, int number, int request, byte... values) {
    return UnknownFieldSet.newBuilder()
        .addField(1, number(kind))
        .addField(2, number(number))
        .addField(3, number(heroId))
        .addField(4, number(request))
        .addField(
            5,
            UnknownFieldSet.Field.newBuilder()
                .addLengthDelimited(ByteString.copyFrom(values))
                .build())
        .build()
        .toByteArray();
  }

  private byte[] rpc(String method, byte... values) {
    return call(RPC, numberOf("rpc Caller$" + method), 0, values);
  }

  /** Sends the calls as one frame, and returns why the server closed the sender, or null. */
  private String send(World from, byte[]... calls) {
    Connection sender = to(from);
    sender.setKeepsActors(true);
    UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
    Arrays.stream(calls).map(ByteString::copyFrom).forEach(field::addLengthDelimited);
    network.inject(
        from,
        server,
        UnknownFieldSet.newBuilder()
            .addField(1, number(1000))
            .addField(3, field.build())
            .build()
            .toByteArray());
    network.settle();
    return sender.closeReason();
  }

  @Test
  void aSoundCallBuiltByHandRuns() {
    assertThat(send(owner, rpc("order", new byte[] {10, 1, 'a'}), rpc("order", NOTHING))).isNull();
    assertThat(hero.heard).containsExactly("order a", "order null").inOrder();
  }

  @Test
  void aNumberThatTheSharedSchemaLacksClosesTheSender() {
    assertThat(send(owner, call(RPC, 18_000, 0))).contains("RPC 18000 is not in the schema");
    assertThat(send(other, call(EVENT, 0, 0))).contains("EVENT 0 is not in the schema");
  }

  @Test
  void noCallOfAFrameWithBadValuesRuns() {
    assertThat(send(owner, rpc("order", NOTHING), rpc("order", new byte[] {10, 100, 'a'})))
        .startsWith("bad input");
    assertThat(hero.heard).isEmpty();
    CallerRpc.shout(server, hero, "still here");
    network.settle();
    assertThat(seen.heard).hasSize(1);
    assertThat(hero.heard).isEmpty();
  }

  @Test
  void aListThatOnlyClaimsASizeClosesTheSender() {
    byte[] millionSlots = {18, 4, 8, (byte) 0xc0, (byte) 0x84, 0x3d};
    assertThat(send(owner, rpc("offer", millionSlots))).contains("more slots than were sent");
  }

  @Test
  void tooManyCallsInAFrameCloseTheSender() {
    byte[] order = rpc("order", NOTHING);
    assertThat(send(owner, order, order, order)).isNull();
    assertThat(send(owner, order, order, order, order)).contains("Limits.maxCallsPerClientFrame");
    assertThat(hero.heard).hasSize(3);
  }

  @Test
  void evenTheOwnerCannotMakeTheCallsOfTheAuthority() {
    assertThat(send(owner, rpc("shout", NOTHING), rpc("whisper", NOTHING))).isNull();
    assertThat(refused).hasSize(2);
    assertThat(hero.heard).isEmpty();
    assertThat(seen.heard).isEmpty();
  }

  @Test
  void aPeerCannotAnswerForAnother() {
    network.stall(owner);
    CompletableFuture<Boolean> answer = CallerRpc.confirm(server, hero, "ready");
    assertThat(send(other, call(RESULT, 0, 1))).isNull();
    assertThat(answer.isDone()).isFalse();
    assertThat(to(other).droppedCalls()).isEqualTo(1);
  }

  @Test
  void aKindOfALaterVersionIsSkipped() {
    List<String> warnings = new ArrayList<>();
    server.onWarning(warnings::add);
    assertThat(send(owner, call(99, 1, 0), rpc("order", NOTHING))).isNull();
    assertThat(hero.heard).hasSize(1);
    assertThat(warnings).hasSize(1);
  }

  @Test
  void anEventThatItsConstructorRejectsClosesTheSenderAndFailsNoTick() {
    server.onWarning(warning -> {});
    server.on(Caller.Bid.class, (from, bid) -> hero.heard.add("bid"));
    assertThat(send(other, call(EVENT, numberOf("event Bid"), 0, NEGATIVE_BID)))
        .contains("cannot build the event Bid");
    assertThat(hero.heard).isEmpty();
  }

  @Test
  void soDoesAnArgumentThatItsConstructorRejects() {
    server.onWarning(warning -> {});
    assertThat(send(owner, rpc("offer", new byte[] {10, 2, NEGATIVE_BID[0], NEGATIVE_BID[1]})))
        .contains("cannot build the arguments of Caller.offer");
    assertThat(hero.heard).isEmpty();
  }
}
