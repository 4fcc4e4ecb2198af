package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import java.util.HashMap;
import java.util.Map;

/** Sends numbered events, and checks each one that a world receives. */
final class Mail {
  private static final class Tally {
    int notesSent;
    int blipsSent;
    int lastNote;
    int lastBlip;
  }

  private final Map<Connection, Tally> tallies = new HashMap<>();

  void listenOn(World world) {
    world.on(
        NetNote.class, (from, note) -> assertThat(note.number()).isEqualTo(++tally(from).lastNote));
    world.on(
        NetBlip.class,
        (from, blip) -> {
          assertThat(blip.number()).isGreaterThan(tally(from).lastBlip);
          tally(from).lastBlip = blip.number();
        });
  }

  void send(World world, Connection to, boolean reliable) {
    world.send(
        to, reliable ? new NetNote(++tally(to).notesSent) : new NetBlip(++tally(to).blipsSent));
  }

  /** Takes the two ends of one connection. */
  boolean everyNoteCame(Connection one, Connection other) {
    return tally(one).lastNote == tally(other).notesSent
        && tally(other).lastNote == tally(one).notesSent;
  }

  private Tally tally(Connection connection) {
    return tallies.computeIfAbsent(connection, any -> new Tally());
  }
}
