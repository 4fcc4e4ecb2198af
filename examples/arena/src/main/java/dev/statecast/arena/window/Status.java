package dev.statecast.arena.window;

import static java.util.stream.Collectors.joining;

import dev.statecast.arena.net.Client;
import dev.statecast.arena.net.Peer;
import dev.statecast.arena.net.View;
import dev.statecast.arena.rules.Bout;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.prediction.Match;

/** The words under the arena. */
record Status(boolean isGood, String headline, String figures, String help) {
  private static final String KEYS = "WASD: walk      click: gun      right click or space: rocket";

  static Status of(View view) {
    return view instanceof Client client ? ofClient(client) : ofPeer((Peer) view);
  }

  private static Status ofClient(Client client) {
    return new Status(
        client.isPredicting(),
        "Prediction and lag compensation: " + (client.isPredicting() ? "ON" : "OFF"),
        String.format(
            "round trip %.0f ms      corrections %d      input buffer %.1f",
            client.world.counters().networkRttMillis(),
            client.simulation.corrections(),
            client.simulation.inputBuffer()),
        "P: switch      "
            + KEYS
            + client.world.all(Bout.class).stream().map(Status::ofBout).collect(joining()));
  }

  private static String ofBout(Bout bout) {
    return bout.started
        ? String.format("      bout: %d s left", bout.secondsLeft)
        : String.format(
            "      %d of %d ready, %d s to go", bout.ready, Bout.SEATS, bout.secondsLeft);
  }

  private static Status ofPeer(Peer peer) {
    Match match = peer.match;
    long left = (Peer.LAST_STEP - match.step()) / Fighter.STEPS_PER_SECOND;
    return new Status(
        peer.problem().isEmpty(),
        switch (match.state()) {
          case WAITING -> "Waiting for the players";
          case RUNNING -> String.format("Duel: %d:%02d left", left / 60, left % 60);
          case FINISHED -> "The duel is over";
          case STOPPED -> "The duel has stopped";
        },
        String.format(
            "round trip %.0f ms      rollbacks %d      input delay %d",
            peer.world.counters().networkRttMillis(), match.rollbacks(), match.inputDelay()),
        peer.problem().orElse(KEYS));
  }
}
