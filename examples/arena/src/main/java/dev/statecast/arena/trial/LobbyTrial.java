package dev.statecast.arena.trial;

import dev.statecast.NetworkConditions;
import dev.statecast.arena.net.LobbyPlayer;
import dev.statecast.arena.net.LobbyServer;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.rooms.EndReason;
import dev.statecast.testkit.TestNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Bots that play their bouts on the virtual network, under an {@link Audit}. */
public final class LobbyTrial implements AutoCloseable {
  private static final int BOUTS_EACH = 3;

  /** Far more than the bouts and the waits between them take. */
  private static final int MAX_FRAMES = 5 * 60 * Fighter.STEPS_PER_SECOND;

  final TestNetwork network = new TestNetwork(GameSchema.get());
  final LobbyServer lobby = new LobbyServer(network.server());
  private final Audit audit = new Audit(network.server(), lobby);
  private final List<LobbyPlayer> players = new ArrayList<>();

  public LobbyTrial(NetworkConditions conditions, int bots) {
    network.setDatagrams(true);
    network.setConditions(conditions);
    for (int i = 0; i < bots; i++) {
      LobbyPlayer player = LobbyPlayer.bot(network.addClient(), i);
      players.add(player);
      audit.watch(player);
      player.play(BOUTS_EACH);
    }
  }

  public void play() {
    for (int i = 0; i < MAX_FRAMES && !players.stream().allMatch(LobbyPlayer::isDone); i++) {
      network.advance(Trial.FRAME);
      network.tick();
      audit.look();
    }
  }

  public boolean passes() {
    return playedSeats() == players.size() * BOUTS_EACH
        && audit.crossings == 0
        && audit.leftOver() == 0;
  }

  public String table() {
    return String.format(
        Locale.ROOT,
        "bouts    %d opened, and %d played to their end%n"
            + "seats    %d of %d played%n"
            + "checked  %d actors, %d effects and %d hits%n"
            + "crossed  %d%n"
            + "left     %d%n"
            + "verdict  %s%n",
        lobby.bouts.createdRooms(),
        lobby.bouts.endedRooms(EndReason.CLOSED),
        playedSeats(),
        players.size() * BOUTS_EACH,
        audit.actorsSeen(),
        audit.effects,
        audit.hits,
        audit.crossings,
        audit.leftOver(),
        passes() ? "pass" : "fail");
  }

  @Override
  public void close() {
    network.close();
  }

  private int playedSeats() {
    return players.stream().mapToInt(player -> player.played).sum();
  }
}
