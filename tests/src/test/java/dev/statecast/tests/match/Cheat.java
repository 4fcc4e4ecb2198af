package dev.statecast.tests.match;

import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.StepMethods;
import dev.statecast.tests.match.Party.Gamer;
import java.util.List;
import java.util.function.Consumer;

/** Makes the messages of a match that no honest peer sends. */
final class Cheat {
  static final int MAIL = 0;
  static final int LOG = 1;
  static final int HINTS = 2;

  private Cheat() {}

  static void send(Party party, World from, World to, int kind, Consumer<WireWriter> content) {
    WireWriter frame = new WireWriter();
    frame.varint64Field(FrameField.TIME, 1);
    int start = frame.beginField(FrameField.MATCH);
    frame.oneByte(kind);
    content.accept(frame);
    frame.end(start);
    party.network.inject(from, to, frame.toByteArray());
  }

  /** One input of a seat, for some steps. */
  static void sendInput(
      Party party, Gamer from, Gamer to, int serial, long first, int repeats, byte[] input) {
    send(
        party,
        from.world,
        to.world,
        to == party.host ? LOG : HINTS,
        out -> {
          out.raw(new byte[4], 0, to == party.host ? 4 : 0);
          out.varint(serial);
          out.varint64(0);
          out.varint64(first);
          out.varint(repeats);
          out.bytes(input);
          out.varint(0);
        });
  }

  /** A player's bytes with one {@link Buttons}, whose first field is given. */
  static byte[] buttons(World world, int dx) {
    List<Class<?>> types =
        new StepMethods(Internals.engine(world).env.schema)
            .withInputs().stream().<Class<?>>map(method -> method.inputClass).distinct().toList();
    WireWriter out = new WireWriter();
    out.varint(types.indexOf(Buttons.class));
    int input = out.begin();
    int fields = out.beginField(1);
    out.varintField(1, dx << 1 ^ dx >> 31);
    out.end(fields);
    out.end(input);
    return out.toByteArray();
  }
}
