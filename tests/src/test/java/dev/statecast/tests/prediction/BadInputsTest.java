package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.WireNumbers;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.InputsField;
import dev.statecast.internal.schema.WireNumbers.TrackField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.tests.GameSchema;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs are a client's data: a bad one hurts only its sender. */
class BadInputsTest {
  record Order(String text, List<Double> path, int choice) {
    Order {
      if (choice < 0) {
        throw new IllegalArgumentException("no such choice");
      }
    }
  }

  @Replicated
  static class Clerk {
    @ReplicatedProperty String text = "?";

    @ReplicatedProperty(precision = 1, condition = Condition.OWNER_ONLY)
    float secret;

    @Predicted
    void obey(Order order, Step step) {
      text = order.text();
      if (order.choice() == 13 && step.isAuthority()) {
        throw new IllegalStateException("unlucky");
      }
    }
  }

  private static final int OBEY = numberOf("obey");
  private final Match match = new Match(NetworkConditions.perfect(), WorldOptions.defaults());
  private final Jumper honest = match.own(new Jumper());
  private final World cheat = match.network.addClient();
  private final Clerk clerk = new Clerk();
  private final Connection connection;

  BadInputsTest() {
    match.pad = () -> Pad.RIGHT;
    match.play(5);
    connection = match.network.connectionTo(cheat);
    match.server.spawn(clerk);
    match.server.setOwner(clerk, connection);
    match.play(5);
  }

  @AfterEach
  void theOtherPlayerNoticesNothing() {
    float before = honest.x;
    match.play(30);
    assertThat(honest.x - before).isWithin(2 * Jumper.STRIDE).of(30 * Jumper.STRIDE);
    assertThat(match.onClient.corrections()).isEqualTo(0);
    match.close();
  }

  private static int numberOf(String method) {
    return Internals.model(GameSchema.get()).description.numbered(Declaration.Kind.RPC).stream()
        .filter(rpc -> rpc.name().endsWith("$" + method))
        .findAny()
        .orElseThrow()
        .number();
  }

  /** The members of an order are numbered by their names: choice, path, text. */
  private static byte[] order(String text, int choice, double... path) {
    WireWriter out = new WireWriter();
    int order = out.beginField(1);
    out.varintField(1, choice << 1 ^ choice >> 31);
    int list = out.beginField(2);
    out.varintField(1, path.length);
    out.varintField(2, 1);
    int values = out.beginField(4);
    Arrays.stream(path).forEach(each -> out.fixed64(Double.doubleToRawLongBits(each)));
    out.end(values);
    out.end(list);
    out.stringField(3, text);
    out.end(order);
    return out.toByteArray();
  }

  private byte[] inputs(Consumer<WireWriter> fields) {
    WireWriter out = new WireWriter();
    out.varintField(FrameField.TIME, 1);
    int inputs = out.beginField(FrameField.INPUTS);
    fields.accept(out);
    out.end(inputs);
    return out.toByteArray();
  }

  private byte[] inputs(Object actor, int method, long first, int steps, byte[] value) {
    return inputs(
        out -> {
          out.varint64Field(InputsField.FIRST_STEP, first);
          out.varintField(InputsField.STEP_COUNT, steps);
          int track = out.beginField(InputsField.TRACKS);
          out.varintField(TrackField.NET_ID, match.server.netId(actor));
          out.varintField(TrackField.EPOCH, 1);
          out.varintField(TrackField.METHOD, method);
          out.varintField(TrackField.REPEATS, steps);
          out.bytesField(TrackField.VALUES, value);
          out.end(track);
        });
  }

  private void send(byte[] message) {
    match.network.inject(cheat, match.server, message);
    match.play(10);
  }

  @Test
  void aWellFormedInputRuns() {
    send(inputs(clerk, OBEY, 1, 1, order("hello", 1, 2.5)));

    assertThat(connection.closeReason()).isNull();
    assertThat(clerk.text).isEqualTo("hello");
  }

  @Test
  void oneThatIsTooLargeClosesItsSender() {
    send(inputs(clerk, OBEY, 1, 1, order("x".repeat(1100), 1)));

    assertThat(connection.closeReason()).contains("more than 1024 bytes in one input");
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY})
  void oneThatIsNotFiniteNeverRuns(double value) {
    send(inputs(clerk, OBEY, 1, 1, order("poison", 1, 0, value)));

    assertThat(clerk.text).isEqualTo("?");
    assertThat(connection.closeReason()).contains("NaN or an infinity");
  }

  @Test
  void oneThatItsConstructorRefusesClosesItsSender() {
    send(inputs(clerk, OBEY, 1, 1, order("", -1)));

    assertThat(connection.closeReason()).contains("cannot build an input of");
  }

  @Test
  void oneOnWhichTheMethodThrowsClosesItsSender() {
    assertThrows(ReplicationException.class, () -> send(inputs(clerk, OBEY, 1, 1, order("", 13))));

    assertThat(connection.closeReason()).contains("failed on this client's input");
  }

  @Test
  void tooManyStepsCloseTheirSender() {
    send(inputs(clerk, OBEY, 1, 1_000_000, order("", 1)));

    assertThat(connection.closeReason()).contains("more than 2048 steps");
  }

  @Test
  void tooManyWatchedActorsCloseTheirSender() {
    send(inputs(out -> out.bytesField(InputsField.WATCHED, new byte[2000])));

    assertThat(connection.closeReason()).contains("more than 1024 predicted actors");
  }

  @Test
  void inputsForAnothersActorDoNothing() {
    byte[] left = {0x0A, 5, 0x0D, 0, 0, (byte) 0xC8, (byte) 0xC2};

    send(inputs(honest, numberOf("move"), 1, 2000, left));

    assertThat(honest.x).isGreaterThan(0f);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 100_000})
  void tenInputsInEachStepOrSkippedStepsGainNoSpeed(int stride) {
    Jumper hero = new Jumper();
    match.server.spawn(hero);
    match.server.setOwner(hero, connection);
    match.server.despawn(clerk);
    long steps = match.onServer.steps();
    byte[] right = {0x0A, 5, 0x0D, 0, 0, (byte) 0x80, 0x3F};

    for (long frame = 0; frame < 600; frame++) {
      match.network.inject(
          cheat, match.server, inputs(hero, numberOf("move"), 1 + frame * stride, 10, right));
      match.play(1);
    }

    assertThat(hero.x).isGreaterThan(0f);
    assertThat((long) hero.runs).isAtMost(match.onServer.steps() - steps);
    assertThat(match.onServer.inputBuffer(connection)).isAtMost(128.0);
  }

  @Test
  void aClientThatSendsFewInputsCannotHover() {
    Jumper hero = new Jumper();
    match.server.spawn(hero);
    match.server.setOwner(hero, connection);

    for (int step = 1; step <= 60; step++) {
      send(inputs(hero, numberOf("move"), step, 1, new byte[] {0x0A, 0}));
    }

    assertThat(hero.runs).isGreaterThan(400);
  }

  @Test
  void aPredictedMethodCannotBeCalledAsAnRpc() {
    WireWriter out = new WireWriter();
    out.varintField(FrameField.TICK, 1000);
    int call = out.beginField(FrameField.CALLS);
    out.varintField(WireNumbers.CallField.KIND, CallKind.RPC.number);
    out.varintField(WireNumbers.CallField.NUMBER, OBEY);
    out.varintField(WireNumbers.CallField.NET_ID, match.server.netId(clerk));
    out.bytesField(WireNumbers.CallField.VALUES, order("called", 1));
    out.end(call);

    send(out.toByteArray());

    assertThat(clerk.text).isEqualTo("?");
    assertThat(connection.closeReason()).contains("bad input");
  }

  @Test
  void watchingAnActorRevealsNothingHidden() {
    match.server.setOwner(clerk, null);
    clerk.secret = 1234.567f;
    Dart hidden = new Dart();
    match.server.spawn(hidden, match.server.channel("elsewhere"));
    Dart seen = new Dart();
    match.server.spawn(seen);
    hidden.x = 7654.321f;
    List<byte[]> frames = match.network.record(cheat);
    IntList watched = new IntList();
    List.of(clerk, hidden, seen).forEach(actor -> watched.add(match.server.netId(actor)));

    send(
        inputs(
            out -> {
              out.varintField(InputsField.FIRST_STEP, 1);
              out.varintField(InputsField.STEP_COUNT, 1);
              NetIdLists.write(out, InputsField.WATCHED, watched);
            }));

    assertThat(holds(frames, seen.x)).isTrue();
    assertThat(holds(frames, hidden.x)).isFalse();
    assertThat(holds(frames, clerk.secret)).isFalse();
  }

  @Test
  void damagedInputsNeverHarmTheServer() {
    Random random = new Random(11);
    int closed = 0;
    for (int i = 0; i < 300; i++) {
      World fuzzer = match.network.addClient();
      match.play(3);
      Clerk target = new Clerk();
      match.server.spawn(target);
      Connection link = match.network.connectionTo(fuzzer);
      match.server.setOwner(target, link);
      match.play(1);
      byte[] message = inputs(target, OBEY, 1, 3, order("hello", 1, 2.5));
      message[2 + random.nextInt(message.length - 2)] = (byte) random.nextInt(256);
      match.network.inject(fuzzer, match.server, message);
      match.play(6);
      closed += link.closeReason() == null ? 0 : 1;
      fuzzer.close();
    }

    assertThat(closed).isIn(Range.open(30, 270));
  }

  @Test
  void anHonestClientIsToldOfAnInputThatWouldBeRefused() {
    Simulation.of(cheat, 60).input(Order.class, () -> new Order("", List.of(0 / 0.0), 1));

    assertThat(assertThrows(ReplicationException.class, () -> match.play(20)))
        .hasMessageThat()
        .contains("it holds a NaN or an infinity");
    assertThat(connection.closeReason()).isNull();
    cheat.close();
  }

  @Test
  void mistakesInTheSetUpNameTheirCause() {
    assertThat(
            assertThrows(
                IllegalArgumentException.class, () -> match.onClient.input(String.class, () -> "")))
        .hasMessageThat()
        .contains("no @Predicted method takes a java.lang.String");
    assertThat(assertThrows(IllegalStateException.class, () -> Simulation.of(match.server, 60)))
        .hasMessageThat()
        .contains("already");
    assertThrows(IllegalArgumentException.class, () -> Simulation.of(cheat, 0));
    assertThrows(IllegalArgumentException.class, () -> match.onClient.predict(String.class));
    assertThrows(
        IllegalArgumentException.class, () -> match.onServer.setMaxRewind(Duration.ofHours(1)));
  }

  private static boolean holds(List<byte[]> frames, float value) {
    WireWriter out = new WireWriter();
    out.fixed32(Float.floatToRawIntBits(value));
    String wanted = new String(out.toByteArray(), StandardCharsets.ISO_8859_1);
    return frames.stream()
        .anyMatch(frame -> new String(frame, StandardCharsets.ISO_8859_1).contains(wanted));
  }
}
