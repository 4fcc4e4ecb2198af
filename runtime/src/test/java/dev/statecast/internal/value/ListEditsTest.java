package dev.statecast.internal.value;

import static com.google.common.truth.Truth.assertThat;
import static com.google.protobuf.CodedOutputStream.encodeZigZag32;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.TestSchema;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Shapes;
import dev.statecast.internal.edit.EditFinder;
import dev.statecast.internal.edit.Edits;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One list's edits, from a Java list through the packed form into another world's row. */
class ListEditsTest {
  private static final Shape<List<String>> TEXTS = Shapes.list(List.class, Shapes.STRING);
  private static final int HAS_NUMBER = 4;
  private static final int FLAG_BITS = 3;

  private final Layout layout =
      TestSchema.layout("class Box = 1\nBox.texts = 1 list<string>", "Box");
  private final Field field = layout.fields[0];
  private final Side sender = new Side();
  private final Side receiver = new Side();
  private final List<String> texts = new ArrayList<>(List.of("a", "b", "c", "d"));

  /** One world's row. */
  private final class Side {
    final Context context = new Context(Handles.NONE, Limits.defaults().withMaxStringBytes(8));
    final Rows rows = new Rows(layout, 1);

    Side() {
      context.editFinder = new EditFinder();
    }

    void copy(List<String> list) {
      context.stamp++;
      new RowCursor(rows, context).set(0, TEXTS, list);
    }

    byte[] pack(int since) {
      WireWriter out = new WireWriter();
      field.codec.pack(out, rows, 0, field, since);
      return out.toByteArray();
    }

    void apply(byte[] message) {
      context.stamp++;
      applyInSameFrame(message);
    }

    void applyInSameFrame(byte[] message) {
      field.codec.unpack(WireReader.of(message), rows, 0, field, context);
    }

    List<String> built() {
      return new RowCursor(rows, context).get(0, TEXTS);
    }
  }

  ListEditsTest() {
    sender.copy(texts);
    receiver.apply(sender.pack(0));
  }

  @Test
  void anEditAppliesOnceHoweverOftenItComes() {
    int since = sender.context.stamp;
    texts.remove(0);
    sender.copy(texts);
    receiver.apply(sender.pack(since));
    receiver.applyInSameFrame(sender.pack(since));
    texts.add(1, "x");
    sender.copy(texts);
    receiver.apply(sender.pack(since));

    assertThat(receiver.built()).containsExactly("b", "x", "c", "d").inOrder();
  }

  @Test
  void changesThatFollowAnEditWhichIsMissingArePassedOver() {
    int first = sender.context.stamp;
    texts.remove(0);
    sender.copy(texts);
    int second = sender.context.stamp;
    texts.set(0, "x");
    sender.copy(texts);

    receiver.apply(sender.pack(second));
    assertThat(receiver.built()).containsExactly("a", "b", "c", "d").inOrder();

    receiver.apply(sender.pack(first));
    assertThat(receiver.built()).containsExactly("x", "c", "d").inOrder();
  }

  @Test
  void changesFromBeforeTheReceiversOwnEditsArePassedOver() {
    int since = sender.context.stamp;
    texts.set(1, "x");
    sender.copy(texts);
    receiver.copy(texts);
    receiver.copy(texts.subList(1, 4));

    receiver.apply(sender.pack(since));

    assertThat(receiver.built()).containsExactly("x", "c", "d").inOrder();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void aCopyThatFailsTakesItsEditsBack(int seed) {
    Random random = new Random(seed);
    IntStream.range(0, 30).forEach(i -> texts.add("t" + i));
    for (int round = 0; round < 200; round++) {
      int since = sender.context.stamp;
      List<String> bad = new ArrayList<>(texts);
      edit(bad, random);
      bad.add(random.nextInt(bad.size()), "much too long");
      List<String> before = sender.built();
      assertThrows(IllegalArgumentException.class, () -> sender.copy(bad));
      assertThat(sender.built()).isEqualTo(before);

      since = random.nextBoolean() ? since : sender.context.stamp;
      edit(texts, random);
      sender.copy(texts);
      receiver.apply(sender.pack(since));
      assertThat(receiver.built()).isEqualTo(texts);
    }
  }

  @Test
  void aCopyThatFailsRefillsTheRowOfARemovedStruct() {
    Shape<List<Optional<String>>> shape = Shapes.list(List.class, Shapes.optional(Shapes.STRING));
    Layout boxes = TestSchema.layout("class Box = 1\nBox.all = 1 list<optional<string>>", "Box");
    RowCursor row = new RowCursor(new Rows(boxes, 1), sender.context);
    List<Optional<String>> good = texts.stream().map(Optional::of).toList();
    List<Optional<String>> bad =
        Stream.of("b", "c", "d", "x", "much too long").map(Optional::of).toList();
    row.set(0, shape, good);

    assertThrows(IllegalArgumentException.class, () -> row.set(0, shape, bad));

    assertThat(row.get(0, shape)).isEqualTo(good);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 1000})
  void aListThatIsEditedForEverStopsGrowing(int size) {
    IntStream.range(4, size).forEach(i -> texts.add("t" + i));
    int since = sender.context.stamp;
    sender.copy(texts);
    receiver.apply(sender.pack(since));
    long atFirst = HeapSize.of(receiver.rows, 0);
    for (int frame = 0; frame < 2000; frame++) {
      since = sender.context.stamp;
      texts.add(texts.remove(0));
      sender.copy(texts);
      long held = HeapSize.of(receiver.rows, 0) - receiver.context.heap.charged();
      receiver.apply(sender.pack(since));
      assertThat(HeapSize.of(receiver.rows, 0) - receiver.context.heap.charged()).isAtMost(held);
    }

    assertThat(receiver.built()).isEqualTo(texts);
    long bound = atFirst + 48 + 4L * size + 12L * Math.min(Edits.MAX, size + 8);
    assertThat(HeapSize.of(sender.rows, 0)).isAtMost(bound + 8L * size);
    assertThat(HeapSize.of(receiver.rows, 0)).isAtMost(bound);
  }

  @ParameterizedTest
  @CsvSource({
    "4, 129, 0, 1, has over 128 edits",
    "4, -1, 0, 1, has over 128 edits",
    "4, 1, -1, 1, has an edit that fits no list",
    "4, 1, 0, 0, has an edit that fits no list",
    "4, 1, 0, -2147483648, has an edit that fits no list",
    "1000000, 1, 0, 999996, grows by more slots than were sent",
    "4, 1, 0, -4, grows by more slots than were sent",
    "1000001, 1, 0, 1, (Limits.maxCollectionSize)"
  })
  void malformedEditsAreRefusedBeforeAnythingMoves(
      int size, int count, int index, int growth, String reason) {
    long charged = receiver.context.heap.charged();
    byte[] message = message(size, /* number= */ 1, count, index, growth);

    Exception refusal = assertThrows(MalformedException.class, () -> receiver.apply(message));

    assertThat(refusal).hasMessageThat().contains(reason);
    assertThat(receiver.context.heap.charged()).isEqualTo(charged);
    assertThat(receiver.built()).isEqualTo(texts);
  }

  @Test
  void aFrameMayNotShiftOneListAgainAndAgain() {
    receiver.apply(message(3, /* number= */ 1, 1, 0, -1));
    byte[] next = message(2, /* number= */ 2, 1, 0, -1);

    assertThat(assertThrows(MalformedException.class, () -> receiver.applyInSameFrame(next)))
        .hasMessageThat()
        .isEqualTo("Box.texts is edited twice in one frame");
  }

  @Test
  void whatIsInsertedAndRemovedAgainTakesNoRoom() {
    long charged = receiver.context.heap.charged();

    receiver.apply(message(4, /* number= */ 2, 2, 1, 2_000_000_000, 1, -2_000_000_000));

    assertThat(receiver.built()).isEqualTo(texts);
    assertThat(receiver.context.heap.charged() - charged).isLessThan(100);
  }

  @Test
  void aSlotThatIsOpenedAndNotFilledIsPassedOnAsNull() {
    Side third = new Side();
    third.apply(receiver.pack(0));
    int since = receiver.context.stamp;

    receiver.apply(message(5, /* number= */ 1, 1, 1, 1, /* the first slot, null */ 1));
    third.apply(receiver.pack(since));

    assertThat(third.built()).containsExactly(null, null, "b", "c", "d").inOrder();
  }

  private static void edit(List<String> list, Random random) {
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      if (random.nextInt(60) < list.size()) {
        list.remove(random.nextInt(list.size()));
      } else {
        list.add(random.nextInt(list.size()), "n" + random.nextInt(99));
      }
    }
  }

  /** A list's changes, with pairs of an index and a growth, and maybe one more number. */
  private static byte[] message(int size, int number, int count, int... edits) {
    WireWriter out = new WireWriter();
    int start = out.begin();
    out.varint64((long) size << FLAG_BITS | HAS_NUMBER);
    out.varint(number);
    out.varint(count);
    for (int i = 0; i < edits.length; i++) {
      out.varint(i % 2 == 0 ? edits[i] : encodeZigZag32(edits[i]));
    }
    out.end(start);
    return out.toByteArray();
  }
}
