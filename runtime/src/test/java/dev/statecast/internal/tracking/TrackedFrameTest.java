package dev.statecast.internal.tracking;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import org.junit.jupiter.api.Test;

class TrackedFrameTest {
  private final WireWriter frame = new WireWriter();
  private final WireWriter states = new WireWriter();

  private void addUpdate(int channel, int entered, byte state) {
    int update = frame.beginField(FrameField.UPDATES);
    frame.varintField(UpdateField.CHANNEL, channel);
    frame.bytesField(UpdateField.DATA, new byte[] {state});
    frame.varintField(UpdateField.ENTERED, entered);
    frame.end(update);
  }

  @Test
  void onlyTheGlobalChannelsStatesAreTakenOut() {
    frame.varintField(FrameField.TICK, 9);
    addUpdate(1, 100, (byte) 7);
    addUpdate(0, 200, (byte) 8);
    WireWriter message = new WireWriter();

    TrackedFrame.split(frame.toByteArray(), 4, new byte[0], states).write(message);
    TrackedFrame read = TrackedFrame.read(WireReader.of(message.toByteArray()));

    assertThat(states.toByteArray()).isEqualTo(new byte[] {7});
    assertThat(read.spawned()).containsExactly(100);
    assertThat(read.tick()).isEqualTo(9);
    assertThat(read.base()).isEqualTo(4);
  }

  @Test
  void aHeartbeatIsNoMessage() {
    frame.varintField(FrameField.TIME, 9);

    assertThat(TrackedFrame.split(frame.toByteArray(), 0, new byte[0], states)).isNull();
  }
}
