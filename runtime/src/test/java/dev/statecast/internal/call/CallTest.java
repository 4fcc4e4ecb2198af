package dev.statecast.internal.call;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.schema.WireNumbers.CallField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CallTest {
  @Test
  void everyFieldComesBack() {
    Call call = Call.about(CallKind.FAILURE, -5);
    call.number = 2;
    call.request = 3;
    call.values = new byte[] {4};
    call.text = "why";
    call.serial = 1L << 40;
    call.previous = 6;
    call.caller = new UUID(7, 8);
    call.trail = new byte[] {9};
    call.sequence = 10;
    WireReader frame = WireReader.of(encode(call));
    assertThat(frame.tag()).isEqualTo(Tags.of(FrameField.CALLS, Tags.DELIMITED));
    frame.enter();
    Call read = Call.read(frame);
    assertThat(encode(read)).isEqualTo(encode(call));
    assertThat(read.netId).isEqualTo(-5);
    assertThat(read.caller).isEqualTo(call.caller);
  }

  @Test
  void unknownFieldsAreSkippedAndAnUnknownKindIsNull() {
    WireWriter out = new WireWriter();
    out.stringField(99, "later");
    out.stringField(CallField.NUMBER, "another wire type");
    out.varintField(CallField.REQUEST, 3);
    Call read = Call.read(WireReader.of(out.toByteArray()));
    assertThat(read.kind).isEqualTo(CallKind.EVENT);
    assertThat(read.number).isEqualTo(0);
    assertThat(read.request).isEqualTo(3);
    out.varintField(CallField.KIND, 99);
    assertThat(Call.read(WireReader.of(out.toByteArray()))).isNull();
  }

  @Test
  void thePlainLengthIsTheEncodedLength() {
    for (int netId : new int[] {0, 1, 1 << 20, -1}) {
      for (int size : new int[] {0, 1, 115, 120, 127, 128, 16_380, 1 << 21}) {
        Call call = Call.about(CallKind.RPC, netId);
        call.number = 300;
        call.values = new byte[size];
        assertThat(call.plainLength()).isEqualTo(encode(call).length);
      }
    }
  }

  private static byte[] encode(Call call) {
    return call.encode(null, new WireWriter()).bytes;
  }
}
