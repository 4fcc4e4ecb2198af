package dev.statecast.internal.wire;

import static com.google.common.truth.Truth.assertThat;

import com.google.protobuf.CodedOutputStream;
import dev.statecast.internal.util.IntList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer's bytes are those of protobuf-java. */
class WireWriterTest {
  private interface Reference {
    void writeTo(CodedOutputStream out) throws IOException;
  }

  private final WireWriter out = new WireWriter();

  @Test
  void numbersOfEveryLength() throws IOException {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      for (long value : new long[] {1L << bit, (1L << bit) - 1, -1L << bit}) {
        int low = (int) value;
        int number = 1 << (bit % 29);
        out.varint(low);
        out.varintField(number, low);
        out.varint64Field(number, value);
        out.taggedFixed32(Tags.of(number, Tags.FIXED32), low);
        out.fixed64(value);

        assertWrote(
            theirs -> {
              theirs.writeUInt32NoTag(low);
              theirs.writeUInt32(number, low);
              theirs.writeUInt64(number, value);
              theirs.writeFixed32(number, low);
              theirs.writeFixed64NoTag(value);
            });
        assertThat(WireWriter.varintLength(low))
            .isEqualTo(CodedOutputStream.computeUInt32SizeNoTag(low));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "plain", "Größe", "then 证书", "🙂"})
  void shortAndLongStrings(String text) throws IOException {
    out.stringField(1, text);
    out.stringField(2, text.repeat(100));

    assertWrote(
        theirs -> {
          theirs.writeString(1, text);
          theirs.writeString(2, text.repeat(100));
        });
  }

  @Test
  void halfOfASurrogatePairIsReplaced() throws IOException {
    out.string("a\uD83D");
    assertWrote(theirs -> theirs.writeStringNoTag("a" + Utf8.REPLACEMENT));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 125, 126, 127, 128, 16_383, 16_384, 1 << 21})
  void nestedLengthsAreFilledInAfterwards(int length) throws IOException {
    byte[] content = new byte[length];
    new Random(1).nextBytes(content);
    int outer = out.beginField(16);
    out.varint(Tags.of(1, Tags.DELIMITED));
    int inner = out.begin();
    out.raw(content, 0, length);
    out.end(inner);
    out.end(outer);
    out.bytesField(2, content);

    assertWrote(
        theirs -> {
          theirs.writeByteArray(16, bytesOf(nested -> nested.writeByteArray(1, content)));
          theirs.writeByteArray(2, content);
        });
  }

  @Test
  void aPackedFieldIsLeftOutWhileItIsEmpty() throws IOException {
    IntList values = new IntList();
    out.packedField(1, values);
    values.add(1);
    values.add(300);
    out.packedField(2, values);

    assertWrote(theirs -> theirs.writeByteArray(2, HexFormat.of().parseHex("01ac02")));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 127, 128, 1 << 14, 1 << 21, 1 << 28, -1})
  void aMapEntryOfFloatsIsAnOrdinaryEntry(int key) throws IOException {
    int[] words = {0, Float.floatToIntBits(-1.5f), 0, Float.floatToIntBits(2e9f)};
    int[] places = {Tags.of(1, Tags.FIXED32), 0, 2 << 8 | Tags.of(15, Tags.FIXED32)};
    out.mapEntryOfFloats(40, key, words, 1, places, 0b101);

    byte[] value =
        bytesOf(
            floats -> {
              floats.writeFloat(1, -1.5f);
              floats.writeFloat(15, 2e9f);
            });
    byte[] entry =
        bytesOf(
            pair -> {
              pair.writeUInt32(1, key);
              pair.writeByteArray(2, value);
            });
    assertWrote(theirs -> theirs.writeByteArray(40, entry));
  }

  private void assertWrote(Reference reference) throws IOException {
    assertThat(out.toByteArray()).isEqualTo(bytesOf(reference));
    out.reset();
  }

  private static byte[] bytesOf(Reference reference) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream theirs = CodedOutputStream.newInstance(bytes);
    reference.writeTo(theirs);
    theirs.flush();
    return bytes.toByteArray();
  }
}
