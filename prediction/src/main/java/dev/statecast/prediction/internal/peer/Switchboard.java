package dev.statecast.prediction.internal.peer;

import dev.statecast.Connection;
import dev.statecast.internal.net.FrameHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Role;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Settings;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins a world's connections to the role that it has in a match with other worlds. */
public final class Switchboard implements Role, FrameHook {
  private final Participant self;
  private final Peers peers;
  private final Map<Peer, Neighbour> neighbours = new LinkedHashMap<>();
  private final Mesh mesh;
  private final WireWriter out = new WireWriter();
  private PeerRole role;

  /** For a host. */
  public Switchboard(Participant self, Settings settings, boolean sharesSecrets) {
    this(self, board -> new Host(self, board.mesh, settings, sharesSecrets));
  }

  /** For a player or a spectator. */
  public Switchboard(Participant self, Peer host, boolean plays) {
    this(self, board -> new Guest(self, board.mesh, board.neighbourOf(host), plays));
  }

  private Switchboard(Participant self, Function<Switchboard, PeerRole> firstRole) {
    this.self = self;
    peers = self.parts.engine.peers;
    mesh = new Mesh(self, neighbours.values());
    role = firstRole.apply(this);
    peers.frameHooks.add(this);
  }

  public boolean isHost() {
    return role instanceof Host;
  }

  /** Null if this world has none to that player. */
  public @Nullable Connection connectionTo(Seat seat) {
    Neighbour link = role.linkTo(seat);
    link = link != null ? link : mesh.linkTo(seat.serial);
    return link == null || link.isClosed() ? null : link.peer;
  }

  @Override
  public void write(Peer to, long tick, WireWriter frame, boolean isEmpty) {}

  @Override
  public void read(Peer from, int field, WireReader in) {
    Neighbour link = field == FrameField.MATCH ? neighbourOf(from) : null;
    if (link == null || link.isClosed()) {
      return;
    }
    try {
      switch (in.oneByte()) {
        case Message.MAIL ->
            link.mail.read(in, self.nanos).forEach(letter -> readLetter(link, letter));
        case Message.LOG -> role.readLog(link, in);
        case Message.HINTS -> mesh.readHints(link, in);
        default -> throw new MalformedException("a match's message is of an unknown kind");
      }
    } catch (MalformedException e) {
      link.dismiss(CloseCause.BAD_INPUT, "bad input: " + e.getMessage());
    }
  }

  @Override
  public void update() {
    for (Peer peer : peers.all) {
      if (peer.dialled && peer.isOpen()) {
        neighbourOf(peer);
      }
    }
    mesh.update(role);
    role = role.update();
  }

  @Override
  public boolean isPaused() {
    return role.isPaused();
  }

  @Override
  public int stepsToRun(int due) {
    return role.stepsToRun(due);
  }

  @Override
  public int prepareStep() {
    return role.prepareStep();
  }

  @Override
  public void afterSteps() {
    // First, since a log may name a seat that a letter brings.
    role.post();
    for (Neighbour link : neighbours.values()) {
      link.mail.send(out, self.nanos);
    }
    if (self.stopReason == null) {
      role.send(out);
      mesh.sendHints(out, role);
    }
    for (Iterator<Neighbour> all = neighbours.values().iterator(); all.hasNext(); ) {
      Neighbour link = all.next();
      if (link.closeFor != null) {
        link.peer.close(link.closeCause, link.closeFor);
      }
      if (link.isClosed()) {
        all.remove();
      }
    }
  }

  @Override
  public void leave() {
    role.leave();
  }

  @Override
  public void blame(int player) {
    role.blame(player);
  }

  private Neighbour neighbourOf(Peer peer) {
    return neighbours.computeIfAbsent(peer, Neighbour::new);
  }

  private void readLetter(Neighbour from, WireReader letter) {
    int kind = letter.oneByte();
    if (kind == Message.FOLLOW && from.serial != 0 && from.follow == null && self.isFinished) {
      from.mail.post(Message.DONE, out -> {});
    }
    if (kind == Message.GREETING || kind == Message.FOLLOW) {
      mesh.readLetter(from, kind, letter);
    } else if (kind == Message.HELLO && (self.hasEnded() || !isHost())) {
      from.dismiss(
          CloseCause.LOCAL,
          self.hasEnded() ? Participant.IS_OVER : "that world is not the match's host");
    } else if (!from.isClosed()) {
      role.readLetter(from, kind, letter);
    }
  }
}
