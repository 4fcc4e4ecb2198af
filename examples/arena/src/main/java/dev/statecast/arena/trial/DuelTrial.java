package dev.statecast.arena.trial;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.arena.net.DuelTerms;
import dev.statecast.arena.net.Peer;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.prediction.Match;
import dev.statecast.testkit.TestNetwork;
import java.util.ArrayList;
import java.util.List;

/** Bots fight a whole match, each in a world of its own, on a virtual network and clock. */
public final class DuelTrial implements AutoCloseable {
  /** Ends a match that never starts, or crawls. */
  private static final int MOST_FRAMES = 20 * Peer.LAST_STEP;

  final List<Peer> peers = new ArrayList<>();
  private final TestNetwork network = new TestNetwork(GameSchema.get());
  private final DuelTerms terms;

  public DuelTrial(DuelTerms terms, NetworkConditions conditions) {
    this.terms = terms;
    network.setDatagrams(true);
    network.setConditions(conditions);
    List<World> worlds = new ArrayList<>(List.of(network.server()));
    for (int i = 1; i < terms.players(); i++) {
      worlds.add(network.addWorld("guest " + i, GameSchema.get(), WorldOptions.defaults()));
    }
    List<Match> matches = terms.open(worlds, network::address);
    for (int i = 0; i < worlds.size(); i++) {
      peers.add(Peer.bot(worlds.get(i), matches.get(i), i));
    }
  }

  public Match host() {
    return peers.get(0).match;
  }

  public void play() {
    for (int i = 0; i < MOST_FRAMES && peers.stream().anyMatch(DuelTrial::playsOn); i++) {
      network.advance(Trial.FRAME);
      network.tick();
    }
  }

  public Outcome outcome() {
    return new Outcome(peers.stream().map(Ending::of).toList(), terms.isLockStep());
  }

  @Override
  public void close() {
    network.close();
  }

  private static boolean playsOn(Peer peer) {
    return peer.match.state() == Match.State.WAITING || peer.match.state() == Match.State.RUNNING;
  }
}
