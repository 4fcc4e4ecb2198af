package dev.statecast.internal.wire;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnknownFieldSet;
import dev.statecast.internal.util.IntList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class WireReaderTest {
  @Test
  void itReadsWhatProtobufWrites() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeInt32(1, -5);
    out.writeUInt64(300, Long.MIN_VALUE);
    out.writeFixed32(3, -2);
    out.writeFixed64(4, 0x8123_4567_89AB_CDEFL);
    out.writeString(5, "Größe " + Utf8.REPLACEMENT);
    out.flush();
    WireReader in = WireReader.of(bytes.toByteArray());

    assertThat(in.as(in.tag(), Tags.VARINT).uint32()).isEqualTo(-5);
    assertThat(in.tag()).isEqualTo(Tags.of(300, Tags.VARINT));
    assertThat(in.varint64()).isEqualTo(Long.MIN_VALUE);
    assertThat(in.as(in.tag(), Tags.FIXED32).fixed32()).isEqualTo(-2);
    assertThat(in.as(in.tag(), Tags.FIXED64).fixed64()).isEqualTo(0x8123_4567_89AB_CDEFL);
    assertThat(in.as(in.tag(), Tags.DELIMITED).string(11)).isEqualTo("Größe " + Utf8.REPLACEMENT);
    assertThat(in.hasMore()).isFalse();
  }

  @Test
  void itSkipsWholeExactlyTheMessagesThatProtobufParses() {
    Random random = new Random(1);
    int parsed = 0;
    for (int i = 0; i < 5000; i++) {
      byte[] bytes = new byte[random.nextInt(10)];
      for (int at = 0; at < bytes.length; at++) {
        // Mostly small bytes, which are tags and lengths that fit.
        bytes[at] = (byte) random.nextInt(random.nextInt(8) == 0 ? 256 : 22);
      }
      boolean parses = protobufParses(bytes);
      assertWithMessage(HexFormat.of().formatHex(bytes)).that(skips(bytes)).isEqualTo(parses);
      parsed += parses && bytes.length > 0 ? 1 : 0;
    }
    assertThat(parsed).isGreaterThan(100);
  }

  @Test
  void aNestedMessageEndsAtItsLengthAndLeavingSkipsItsRest() {
    WireReader in = reader("02" + "0506" + "07");
    assertThat(in.peekLength()).isEqualTo(2);
    int outer = in.enter();
    int start = in.position();

    assertRefused("cut short", in::fixed32);
    assertThat(in.oneByte()).isEqualTo(5);
    in.seek(start);
    assertThat(in.oneByte()).isEqualTo(5);
    in.leave(outer);
    assertThat(in.oneByte()).isEqualTo(7);
  }

  @Test
  void aRepeatedFieldMayBePackedOrNot() {
    WireReader in = reader("0805" + "0a0301ac02" + "0d00000000");
    IntList values = new IntList();
    while (in.hasMore()) {
      in.repeated(in.tag(), values);
    }
    assertThat(IntStream.range(0, values.size()).map(values::get).toArray())
        .isEqualTo(new int[] {5, 1, 300});
  }

  @Test
  void eachFaultIsNamed() {
    assertRefused("the number 0", () -> reader("00").tag());
    assertRefused("more bits", () -> reader("8080808010").varint());
    assertRefused("longer than ten bytes", () -> reader("80".repeat(10) + "00").varint64());
    assertRefused("cut short", () -> reader("ffffffff0f").bytes(Integer.MAX_VALUE));
    assertRefused("past the limit of 1", () -> reader("024142").string(1));
    assertRefused("not UTF-8", () -> reader("02c328").string(2));
    assertRefused("not UTF-8", () -> reader("03eda080").string(3));
    assertRefused("field 1 has the wrong wire type", () -> reader("").expect(8, Tags.FIXED32));
  }

  @Test
  void groupsNestAHundredDeep() {
    assertThat(skips(HexFormat.of().parseHex("0b".repeat(100) + "0c".repeat(100)))).isTrue();
    assertThat(skips(HexFormat.of().parseHex("0b".repeat(101) + "0c".repeat(101)))).isFalse();
  }

  @Test
  void aStringThatRecursIsTheSameObjectAndOneOfTheSameHashIsNot() {
    // "Aa", "Aa" and "BB".
    WireReader in = reader("024161" + "024161" + "024242").reusingStrings();
    String first = in.string(2);

    assertThat(in.string(2)).isSameInstanceAs(first);
    assertThat(List.of(first, in.string(2))).containsExactly("Aa", "BB").inOrder();
  }

  private static boolean skips(byte[] bytes) {
    try {
      for (WireReader in = WireReader.of(bytes); in.hasMore(); ) {
        in.skip(in.tag());
      }
      return true;
    } catch (MalformedException e) {
      return false;
    }
  }

  private static boolean protobufParses(byte[] bytes) {
    try {
      return UnknownFieldSet.parseFrom(bytes).isInitialized();
    } catch (IOException e) {
      return false;
    }
  }

  private static WireReader reader(String hex) {
    return WireReader.of(HexFormat.of().parseHex(hex));
  }

  private static void assertRefused(String problem, Executable read) {
    assertThat(assertThrows(MalformedException.class, read)).hasMessageThat().contains(problem);
  }
}
