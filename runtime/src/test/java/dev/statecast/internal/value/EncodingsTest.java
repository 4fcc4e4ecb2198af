package dev.statecast.internal.value;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows of stored values through both encodings, whole and as changes. */
class EncodingsTest {
  private static final String DESCRIPTION =
      """
      class Hero = 1
      Hero.gold = 1 int
      Hero.name = 2 string
      Hero.marks = 3 list<long>
      Hero.bag = 4 map<string,int>
      Hero.mode = 5 enum:Mode
      Hero.x = 6 float precision=0.5
      enum Mode
      Mode.IDLE = 1
      Mode.ANGRY = 2
      """;

  private final Layout layout = TestSchema.layout(DESCRIPTION, "Hero");
  private final Field gold = layout.fields[0];
  private final Field name = layout.fields[1];
  private final Field marks = layout.fields[2];
  private final Field bag = layout.fields[3];
  private final Context context = new Context(Handles.NONE, Limits.defaults());
  private final Rows source = new Rows(layout, 1);

  @Test
  void theBytesAreProtobufs() {
    source.setBits(0, gold, -2, context);
    source.setObject(0, name, "Al", context);

    assertThat(encode(0)).isEqualTo(new byte[] {0x08, 3, 0x12, 2, 'A', 'l'});
  }

  @Test
  void onlyWhatChangedAfterAStampIsWritten() {
    source.setBits(0, gold, 1, context);
    source.setObject(0, name, "Al", context);
    context.stamp++;
    source.setBits(0, gold, 2, context);
    source.setObject(0, name, "Al", context);

    assertThat(encode(1)).isEqualTo(new byte[] {0x08, 4});
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void aReplicaThatSkipsFramesStillConverges(boolean packed) {
    Random random = new Random(7);
    Rows replica = new Rows(layout, 1);
    Context receiving = new Context(Handles.NONE, Limits.defaults());
    for (int since = 0; context.stamp < 500; context.stamp++) {
      change(random);
      if (random.nextInt(3) == 0) {
        for (Field field : layout.fields) {
          if (source.stamp(0, field) > since) {
            send(field, since, packed, replica, receiving);
          }
        }
        since = context.stamp;
        assertThat(JsonPrinter.print(replica, 0)).isEqualTo(JsonPrinter.print(source, 0));
      }
    }
  }

  @Test
  void whatThisSchemaLacksIsReportedAndSkipped() {
    List<String> unknown = new ArrayList<>();
    context.unknown = unknown::add;

    ProtobufRows.read(WireReader.of(new byte[] {0x48, 1, 0x28, 9, 0x08, 2}), source, 0, context);

    assertThat(unknown).containsExactly("field 9 of Hero", "constant 9 of Mode in Hero.mode");
    assertThat(JsonPrinter.print(source, 0)).isEqualTo("{\"gold\": 1}");
  }

  @Test
  void aListThatClaimsMoreSlotsThanItSendsIsRefused() {
    assertThat(refusal(new byte[] {0x1A, 2, 0x08, 100}, context))
        .contains("more slots than were sent");
  }

  @Test
  void decodingChargesWhatTheValuesHoldAndStopsAtTheBudget() {
    source.setObject(0, name, "Alice", context);
    fillList(1, 2, 3);
    Rows replica = new Rows(layout, 1);
    ProtobufRows.read(WireReader.of(encode(0)), replica, 0, context);
    assertThat(context.heap.charged()).isEqualTo(HeapSize.of(replica, 0));

    context.heap.reset(context.heap.charged() - 1, "Limits.some");
    assertThat(refusal(encode(0), context)).endsWith("(Limits.some)");
  }

  @Test
  void aStringPastItsLimitIsRefusedByName() {
    source.setObject(0, name, "Alice", context);

    assertThat(
            refusal(encode(0), new Context(Handles.NONE, Limits.defaults().withMaxStringBytes(4))))
        .isEqualTo("Hero.name has 5 bytes, past the limit of 4 (Limits.maxStringBytes)");
  }

  @Test
  void loweredStampsStaySet() {
    source.setBits(0, gold, 1, context);
    context.stamp = 100;
    source.setObject(0, name, "Al", context);

    source.age(50);

    assertThat(Stream.of(gold, name, marks).map(field -> source.stamp(0, field)))
        .containsExactly(1, 50, 0)
        .inOrder();
  }

  private void change(Random random) {
    switch (random.nextInt(6)) {
      case 0 -> source.setBits(0, gold, random.nextInt(), context);
      case 1 -> source.setObject(0, name, "é" + random.nextInt(3), context);
      case 2 -> fillList(random.longs(random.nextInt(5), -1, 2).toArray());
      case 3 -> fillMap(random);
      case 4 -> source.setBits(0, layout.fields[4], random.nextInt(3), context);
      default ->
          source.setBits(
              0, layout.fields[5], Float.floatToRawIntBits(random.nextInt(9) / 4f), context);
    }
  }

  private void fillList(long... values) {
    ListValue list = (ListValue) stored(marks);
    int changesBefore = context.changes;
    list.beginWhole(values.length, context);
    for (int slot = 0; slot < values.length; slot++) {
      list.setBits(slot, list.element, values[slot], context);
    }
    CompositeCodec.commit(source, 0, marks, list, changesBefore, context);
  }

  private void fillMap(Random random) {
    MapValue map = (MapValue) stored(bag);
    int changesBefore = context.changes;
    map.begin();
    for (int left = random.nextInt(5); left > 0; left--) {
      map.probe().setObject(0, map.probe().key(), "key" + random.nextInt(6), context);
      MapEntry entry = map.put(context);
      if (entry != null) {
        entry.setBits(0, entry.value(), random.nextInt(2), context);
      }
    }
    map.endCapture(/* keepOrder= */ true, context);
    CompositeCodec.commit(source, 0, bag, map, changesBefore, context);
  }

  private Object stored(Field field) {
    Object old = source.object(0, field);
    return old != null ? old : ((CompositeCodec<?>) field.codec).create(context);
  }

  private void send(Field field, int since, boolean packed, Rows replica, Context receiving) {
    WireWriter out = new WireWriter();
    if (packed) {
      field.codec.pack(out, source, 0, field, since);
      field.codec.unpack(WireReader.of(out.toByteArray()), replica, 0, field, receiving);
    } else {
      ProtobufRows.write(out, source, 0, 1L << field.index, since);
      ProtobufRows.read(WireReader.of(out.toByteArray()), replica, 0, receiving);
    }
  }

  private byte[] encode(int since) {
    WireWriter out = new WireWriter();
    ProtobufRows.write(out, source, 0, layout.fields, since);
    return out.toByteArray();
  }

  private String refusal(byte[] bytes, Context decoding) {
    Rows replica = new Rows(layout, 1);
    WireReader in = WireReader.of(bytes);
    return assertThrows(MalformedException.class, () -> ProtobufRows.read(in, replica, 0, decoding))
        .getMessage();
  }
}
