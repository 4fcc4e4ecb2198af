package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.holds;
import static dev.statecast.testkit.internal.Links.randomBytes;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.transport.shared.MemoryBudget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a peer can make a link hold. */
class InputMemoryTest {
  private final MemoryBudget.Account account = MemoryBudget.unlimited();
  private final SpareBuffer spare = new SpareBuffer();
  private final Inbox inbox = new Inbox(account);
  private final MessageDecoder decoder = new MessageDecoder(inbox, account, Integer.MAX_VALUE);
  private final ReceiveBuffer buffer = new ReceiveBuffer(spare, account);

  @AfterEach
  void release() {
    decoder.discard();
    inbox.discard();
  }

  @Test
  void memoryFollowsTheBytesThatCameAndNotTheClaimedLength() throws IOException {
    decoder.decode(Unpooled.copyInt(2_000_000_000));
    assertThat(decoder.heldBytes()).isEqualTo(0);
    for (long received = 1; received <= 2_000; received++) {
      decoder.decode(Unpooled.wrappedBuffer(new byte[1]));
      assertThat(decoder.heldBytes()).isAtLeast(received);
      assertThat(decoder.heldBytes()).isAtMost(2 * received);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 7, 100, 10_000})
  void theStreamMayBeSplitAnywhere(int readSize) throws IOException {
    int[] sizes = {0, 1, 300, 0, 0, 2_000, 4};
    ByteBuf stream = Unpooled.buffer();
    for (int size : sizes) {
      stream.writeInt(size).writeBytes(randomBytes(size));
    }
    while (stream.isReadable()) {
      decoder.decode(stream.readSlice(Math.min(readSize, stream.readableBytes())));
    }
    for (int size : sizes) {
      assertThat(holds(inbox.take(buffer, Integer.MAX_VALUE), randomBytes(size))).isTrue();
    }
    assertThat(inbox.take(buffer, Integer.MAX_VALUE)).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 64 * 1024})
  void readingPausesAtEitherLimitAndResumesAtHalf(int size) throws IOException {
    int limit = size == 0 ? Inbox.MAX_MESSAGES : Inbox.MAX_BYTES / size;
    assertThat(inbox.take(buffer, Integer.MAX_VALUE)).isNull();
    for (int i = 0; i < limit; i++) {
      assertThat(inbox.shouldPause()).isFalse();
      decoder.decode(Unpooled.buffer().writeInt(size).writeZero(size));
    }
    assertThat(inbox.shouldPause()).isTrue();
    for (int i = 0; i < limit / 2; i++) {
      assertThat(inbox.shouldResume()).isFalse();
      inbox.take(buffer, Integer.MAX_VALUE);
    }
    assertThat(inbox.shouldResume()).isTrue();
  }

  @Test
  void aCompressedMessageGrowsNoFurtherThanTheLimit() {
    ByteBuf bomb = Unpooled.buffer(100_000);
    assertThat(Compression.deflate(List.of(Unpooled.wrappedBuffer(new byte[10_000_000])), bomb))
        .isTrue();
    assertThrows(
        ProtocolException.class, () -> Compression.inflate(List.of(bomb), 100_000, buffer));
    assertThat(buffer.ofLength(0).capacity()).isLessThan(200_000);
  }

  @Test
  void theBufferOfOneHugeMessageIsSharedAndDroppedLater() {
    ByteBuffer huge = buffer.ofLength(10_000_000);
    long now = System.nanoTime();
    buffer.recycle(now + SpareBuffer.TRIM_PERIOD_NANOS);
    assertThat(buffer.ofLength(100).capacity()).isLessThan(1_000);

    ReceiveBuffer ofAnotherLink = new ReceiveBuffer(spare, account);
    assertThat(ofAnotherLink.ofLength(10_000)).isSameInstanceAs(huge);
    assertThat(buffer.ofLength(10_000)).isNotSameInstanceAs(huge);
    ofAnotherLink.recycle(now + 2 * SpareBuffer.TRIM_PERIOD_NANOS);
    assertThat(ofAnotherLink.ofLength(10_000).capacity()).isLessThan(100_000);
  }
}
