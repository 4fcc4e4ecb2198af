package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.Attachments;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.rewind.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One client of a simulation: the pace of its inputs, and what it draws and predicts. */
final class Player implements View {
  static final Attachments.Key<Player> KEY = new Attachments.Key<>();

  static final int AS_PARENT = -1;

  /** An input's view is in quarters of a millisecond. */
  private static final long NANOS_PER_VIEW_UNIT = 250_000;

  /** A spawn that the client may have shown already, with the client's step that made it. */
  record Spawn(ActorRecord actor, ActorRecord spawner, long input) {}

  final Peer peer;
  final JitterBuffer buffer;
  final List<Drive> drives = new ArrayList<>();

  /** The actors that it owns, and that step without an input. */
  final List<ActorRecord> owned = new ArrayList<>();

  /** The NetIds that it has asked to predict. An actor may go and come again under one. */
  final Set<Integer> watched = new LinkedHashSet<>();

  /** The actors that its steps have spawned. */
  final Set<ActorRecord> spawned = new LinkedHashSet<>();

  final List<Spawn> unreported = new ArrayList<>();

  /** By a class's index, how much further back than its view it draws that class. */
  final int[] delayMillis;

  /** Its last step that has come, and its last that has been run. */
  long received;

  long lastInput;

  /** Whether it has ever sent inputs. Others have no use for a report. */
  boolean isSimulating;

  boolean owesReport;

  /** How many reports it has been sent, and the parts of them that may stay the same. */
  long reports;

  final Repeated followed = new Repeated();
  final Map<ActorRecord, Repeated> exactValues = new HashMap<>();
  private final StepClock clock;
  private final long[] views;

  /** How many more inputs this world's clock allows. */
  private int credit;

  /** For how many more steps the buffer may fill before the first input runs. */
  private int filling;

  private int starved;

  Player(Peer peer, StepClock clock) {
    this.peer = peer;
    this.clock = clock;
    buffer = new JitterBuffer(clock);
    views = new long[clock.window()];
    delayMillis = new int[peer.env.schema.classes.size()];
  }

  void noteInputs() {
    // It may have acknowledged reports without reading them, so no run of them goes on.
    reports += isSimulating ? 0 : 1;
    isSimulating = true;
    owesReport = true;
  }

  /** Notes that its steps from {@code first} on are coming. */
  void expect(long first) {
    if (first > received + 1 || received == 0) {
      received = first - 1;
      lastInput = received;
      filling = (int) Math.ceil(buffer.wanted());
    }
  }

  void receive(long step, long view) {
    if (step > received && step <= lastInput + views.length) {
      received = step;
      views[(int) step & (views.length - 1)] = view;
    }
  }

  /** It gains an actor, which has no lost time to make up for. */
  void forfeitCredit() {
    credit = 0;
  }

  int backlog() {
    return (int) Math.max(0, Math.min(received - lastInput, views.length));
  }

  /** Runs its next inputs, in one of the world's steps. */
  void step(AuthorityStep step) {
    credit = Math.min(credit + 1, clock.catchUp());
    for (int i = 0; i < drives.size(); i++) {
      drives.get(i).beginStep();
    }
    filling = backlog() > buffer.wanted() ? 0 : filling;
    if (filling > 0) {
      filling--;
    } else if (!runNext(step)) {
      starved++;
    }
    for (int i = 0; i < drives.size(); i++) {
      Drive drive = drives.get(i);
      // A client that stays silent, or is slow on purpose, must not hang in the air.
      if (drive.idlesAfter(clock.rate)) {
        owesReport |= isSimulating;
        credit = 0;
        step.runIdle(drive);
      }
    }
  }

  /** Ends a tick of so many steps, and makes up for as many that had no input. */
  void catchUp(AuthorityStep step, int steps) {
    int extra = 0;
    while (extra < steps && credit > 0 && backlog() > buffer.wanted() + 2 && runNext(step)) {
      extra++;
    }
    if (received > 0 && filling == 0) {
      buffer.sample(steps, backlog() - starved, extra);
    }
    starved = 0;
  }

  boolean claimsView() {
    return view() != 0;
  }

  @Override
  public long nanosOf(ClassModel model) {
    ClassModel listed = model;
    while (delayMillis[listed.index] == AS_PARENT && listed.parent != null) {
      listed = listed.parent;
    }
    return view() * NANOS_PER_VIEW_UNIT - Math.max(0, delayMillis[listed.index]) * 1_000_000L;
  }

  @Override
  public boolean predicts(ActorRecord record) {
    for (ActorRecord each = record; each != null; each = each.parent()) {
      if (each.owner() == peer
          || (!watched.isEmpty() && each.get(Drive.KEY) == null && watched.contains(each.netId))
          || (!spawned.isEmpty() && spawned.contains(each))) {
        return true;
      }
    }
    return false;
  }

  private long view() {
    return views[(int) lastInput & (views.length - 1)];
  }

  /** Runs the oldest step that waits, for each actor that has it. So its actors keep in step. */
  private boolean runNext(AuthorityStep step) {
    long next = Long.MAX_VALUE;
    for (int i = 0; i < drives.size(); i++) {
      next = drives.get(i).pending() > 0 ? Math.min(next, drives.get(i).lastInput() + 1) : next;
    }
    if (next == Long.MAX_VALUE && received <= lastInput) {
      return false;
    }
    // A step with no input for any actor only keeps time, so a pile of them is passed over.
    int kept = drives.isEmpty() ? clock.catchUp() : (int) Math.ceil(buffer.wanted());
    lastInput = next == Long.MAX_VALUE ? Math.max(lastInput + 1, received - kept) : next;
    credit--;
    owesReport = true;
    for (int i = 0; i < drives.size(); i++) {
      Drive drive = drives.get(i);
      if (drive.pending() > 0 && drive.lastInput() + 1 == next) {
        step.runNext(drive, this);
      }
    }
    return true;
  }
}
