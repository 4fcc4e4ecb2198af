package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.ModelGateway.WEST;
import static dev.statecast.testkit.internal.Links.randomBytes;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import dev.statecast.spi.SharedParts;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Links through the model of the gateway, and frames whose arrival is checked. */
abstract class ModelFixture {
  static final int LIMIT = 1 << 20;

  /** Both ends of a link, and what has yet to arrive. */
  record Pair(AcceptedLink server, Link client, ArrayDeque<ByteBuffer> expected) {
    void poll() {
      for (ByteBuffer next = client.poll(); next != null; next = client.poll()) {
        assertThat(next.equals(expected.poll())).isTrue();
      }
    }
  }

  ModelGateway model = new ModelGateway(0);
  final List<Pair> pairs = new ArrayList<>();
  int tick;

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  List<Pair> connect(int count) {
    Host host = model.connect().listen(WEST, LIMIT);
    model.settle();
    for (int i = 0; i < count; i++) {
      Link client = model.connect().dial(WEST, LIMIT);
      model.settle();
      pairs.add(new Pair((AcceptedLink) host.poll(), client, new ArrayDeque<>()));
    }
    return pairs;
  }

  void shareTicks(int count, int groups) {
    for (int i = 0; i < count; i++) {
      tick++;
      pairs.forEach(pair -> sendFrame(pair, groups, 100, 0));
      pairs.forEach(pair -> pair.server().flush());
      model.settle();
    }
  }

  /** A frame with a part for each bit of {@code groups}. The size stands for the variant. */
  void sendFrame(Pair pair, int groups, int size, int privateBytes) {
    if (groups == 0) {
      return;
    }
    SharedParts parts = new SharedParts();
    WireWriter frame = new WireWriter();
    frame.fixed32(tick);
    for (int group = 0; group < Integer.SIZE; group++) {
      if ((groups >> group & 1) != 0) {
        int start = frame.size();
        frame.fixed32(tick * Integer.SIZE + group);
        frame.raw(randomBytes(size), 0, size);
        parts.add(group, (long) tick << 32 | size, start, frame.size() - start);
      }
    }
    frame.raw(randomBytes(privateBytes), 0, privateBytes);
    parts.setBody(Integer.BYTES, frame.size());
    frame.fixed32(-tick);
    pair.expected().add(ByteBuffer.wrap(frame.toByteArray()));
    pair.server().sendFrame(frame.array(), frame.size(), parts);
  }

  void assertAllArrive() {
    for (int round = 0; round < 100; round++) {
      model.settle();
      pairs.forEach(Pair::poll);
    }
    for (Pair pair : pairs) {
      assertThat(pair.client().closeReason()).isNull();
      assertThat(pair.expected().size()).isEqualTo(0);
    }
  }

  static int count(List<Pack> packs, int type) {
    return (int) packs.stream().filter(pack -> pack.type() == type).count();
  }
}
