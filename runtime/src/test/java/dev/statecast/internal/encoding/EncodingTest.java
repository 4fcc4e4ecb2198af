package dev.statecast.internal.encoding;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.net.URI;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private final Core sender = Heroes.newCore();
  private final Core receiver = Heroes.newCore();
  private final Encodings writing = new Encodings(sender.env, true);
  private final Encodings reading = new Encodings(receiver.env, true);
  private final Hero hero = new Hero();
  private final ActorRecord original = sender.authority.spawn(hero, sender.channels.global);

  @AfterEach
  void close() {
    receiver.loop.close();
  }

  @Test
  void theBestEncodingThatBothSidesOfferIsChosen() {
    assertThat(writing.choose(0)).isInstanceOf(ProtobufEncoding.class);
    assertThat(writing.choose(2)).isInstanceOf(PackedEncoding.class);
    assertThat(writing.choose(1)).isInstanceOf(ProtobufEncoding.class);
    assertThat(writing.choose(99)).isInstanceOf(ProtobufEncoding.class);
    assertThat(new Encodings(sender.env, false).choose(2)).isInstanceOf(ProtobufEncoding.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void anObserverGetsThePublicValuesAndAnOwnerAll(int version) {
    hero.gold = 7;
    hero.secret = 9;
    sender.loop.tick(false, true);
    Sink sink = new Sink(reading.choose(version));

    sink.read(encode(version, /* toOwner= */ false), version);
    assertThat(new long[] {sink.stored(0), sink.stored(1)}).isEqualTo(new long[] {7, 0});

    sink.read(encode(version, /* toOwner= */ true), version);
    assertThat(sink.stored(1)).isEqualTo(9);
  }

  @Test
  void packedStatesAreRefusedUnlessTheyWereAgreedOn() {
    sender.loop.tick(false, true);
    Sink sink = new Sink(reading.choose(0));
    byte[] packed = encode(2, /* toOwner= */ false);

    assertThrows(MalformedException.class, () -> sink.read(packed, 2));
  }

  @Test
  void sharedBytesAreFoundAgainWithinOneTickOnly() {
    SharedUpdates shared = new SharedUpdates();
    assertThat(shared.select(1, 5, 5)).isFalse();
    shared.add(5, 5, 0, 10);
    assertThat(shared.select(1, 0, 0)).isFalse();
    shared.add(0, 0, 10, 40);

    assertThat(shared.select(1, 5, 5)).isTrue();
    assertThat(shared.length).isEqualTo(10);
    assertThat(shared.select(2, 5, 5)).isFalse();
  }

  private byte[] encode(int version, boolean toOwner) {
    StateEncoding encoding = writing.choose(version);
    StateWriter writer = encoding.newWriter();
    WireWriter out = new WireWriter();
    int start = out.beginField(encoding.field);
    writer.addActor(out, original, 0, toOwner);
    writer.finish(out);
    out.end(start);
    return out.toByteArray();
  }

  /** Takes every state for one replica's rows. */
  private final class Sink implements RowSink {
    private final ClassModel model = receiver.env.schema.require(Hero.class);
    private final ActorRecord replica =
        new ActorRecord(original.netId, receiver.actors.table(model));
    private final StateEncoding agreed;

    Sink(StateEncoding agreed) {
      this.agreed = agreed;
      replica.replica =
          new Replica(receiver.network.addDialled(URI.create("mem://nobody")), model.views);
      receiver.actors.add(replica);
    }

    void read(byte[] update, int version) {
      reading.choose(version).read(WireReader.of(update), this);
    }

    long stored(int property) {
      return replica.layer(model).bits(replica.row, model.layout.fields[property]);
    }

    @Override
    public StateEncoding agreedEncoding() {
      return agreed;
    }

    @Override
    public ActorRecord holderOf(ClassModel layer, int netId) {
      return netId == replica.netId ? replica : null;
    }

    @Override
    public boolean areArriving(ClassTable table, int firstRow) {
      return false;
    }

    @Override
    public void changed(ActorRecord record, ClassModel layer) {}

    @Override
    public DecodedRun spareRun() {
      return new DecodedRun();
    }

    @Override
    public boolean keepSpareRun() {
      return false;
    }
  }
}
