package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.channeld.RawPeer.payload;
import static dev.statecast.testkit.internal.Links.randomBytes;

import java.io.IOException;
import java.util.List;

/** Every message that the module sends, and what it reads from each answer. */
final class Conversation {
  private static final String NAME = "recorded";
  private static final int KEY = 0xCAFE_F00D;

  private Conversation() {}

  static void hold(RawPeer server, RawPeer sibling, RawPeer client) throws IOException {
    int main = server.createChannel(Listing.metadata(NAME, KEY));
    client.send(Listing.request(NAME).withStub(300));
    Pack list = client.expect(Pack.LIST);
    assertThat(list.stub()).isEqualTo(300);
    assertThat(Listing.read(list)).containsExactly(new Listing(main, NAME, KEY));
    client.send(Pack.poke());
    assertThat(client.expect(Pack.LIST).body()).isEmpty();

    for (RawPeer dialler : List.of(client, sibling)) {
      knock(server, main, dialler);
    }
    broadcast(server, List.of(client, sibling));

    server.send(Pack.disconnect(sibling.id));
    Pack left = server.expect(Pack.UNSUBSCRIBE);
    assertThat(List.of(left.channel(), left.stub(), left.fields().number(1)))
        .isEqualTo(List.of(main, 0, sibling.id));
    server.close();
    assertThat(client.expect(Pack.OWNER_GONE).fields().number(1)).isEqualTo(main);
  }

  private static void knock(RawPeer server, int main, RawPeer dialler) throws IOException {
    dialler.send(Pack.up(main, dialler.id, Note.write(Note.OPEN, 5, 1234)));
    Pack up = server.expect(Pack.UP);
    Note open = Note.fromDialler(up.fields().bytes(2));
    assertThat(List.of(up.channel(), up.fields().number(1), open.kind, open.link, (int) open.value))
        .isEqualTo(List.of(main, dialler.id, Note.OPEN, 5, 1234));
    server.subscribe(main, dialler);
    server.send(Pack.down(main, dialler.id, Note.write(Note.ACCEPT, 5, 0)));
    assertThat(new Note(dialler.expect(Pack.DOWN).fields().bytes(2)).kind).isEqualTo(Note.ACCEPT);
  }

  private static void broadcast(RawPeer server, List<RawPeer> peers) throws IOException {
    int group = server.createChannel("group");
    for (RawPeer peer : peers) {
      server.subscribe(group, peer);
    }
    byte[] small = repeating(400);
    server.send(Pack.shared(group, payload(small)));
    for (RawPeer peer : peers) {
      Pack shared = peer.expect(Pack.SHARED);
      assertThat(shared.channel()).isEqualTo(group);
      assertThat(shared.fields().bytes(2)).isEqualTo(small);
    }

    server.send(Pack.unsubscribe(group, peers.get(1).id));
    assertThat(server.expect(Pack.UNSUBSCRIBE).stub()).isNotEqualTo(0);
    peers.get(1).expect(Pack.UNSUBSCRIBE);
    // The gateway's Snappy refers further back than Netty's own encoder does.
    byte[] large = repeating(server.isOfferedSnappy ? 40_000 : 300);
    server.sendHuge(Pack.shared(group, payload(large)));
    assertThat(peers.get(0).expect(Pack.SHARED).fields().bytes(2)).isEqualTo(large);

    server.send(Pack.remove(group));
    assertThat(server.expect(Pack.REMOVE).fields().number(1)).isEqualTo(group);
    assertThat(peers.get(0).expect(Pack.REMOVE).fields().number(1)).isEqualTo(group);
  }

  /** Zeros between two copies of the same random bytes. */
  private static byte[] repeating(int length) {
    byte[] bytes = new byte[length];
    System.arraycopy(randomBytes(24), 0, bytes, 0, 24);
    System.arraycopy(randomBytes(24), 0, bytes, length - 24, 24);
    return bytes;
  }
}
