package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.StepMethod;
import dev.statecast.prediction.internal.StepMethods;
import dev.statecast.prediction.internal.rewind.Rewinder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Steps the actors of which this world is the authority. */
public final class AuthoritySide {

  private static final Comparator<ActorRecord> BY_NET_ID =
      Comparator.comparingInt(record -> record.netId);

  public final Rewinder rewinder;
  private final Environment env;
  private final Actors actors;
  private final StepClock clock;
  private final StepMethods methods;
  private final LocalInputs inputs;
  private final AuthorityStep step;
  private final HostActors hostActors;
  private final InputReader reader;
  private final ReportWriter reports;
  private final List<Player> players = new ArrayList<>();

  /** The own actors that have methods. All worlds step them in the order of their NetIds. */
  private final List<ActorRecord> stepped = new ArrayList<>();

  private long assignedTick;

  public AuthoritySide(Parts parts) {
    env = parts.engine.env;
    actors = parts.engine.actors;
    clock = parts.clock;
    methods = parts.methods;
    inputs = parts.inputs;
    rewinder = new Rewinder(parts);
    step = new AuthorityStep(parts, rewinder, players);
    parts.engine.authority.hooks.add(step);
    hostActors = new HostActors(parts);
    reader = new InputReader(parts);
    reports = new ReportWriter(parts);
  }

  /** Runs the actors' part of one step: first those that take inputs, then the others. */
  public void stepActors() {
    assign();
    for (int i = 0; i < players.size(); i++) {
      players.get(i).step(step);
    }
    hostActors.count(stepped);
    for (int i = 0; i < stepped.size(); i++) {
      Drive drive = stepped.get(i).get(Drive.KEY);
      if (drive != null && drive.player == null) {
        stepLocally(drive);
      }
    }
    for (int i = 0; i < stepped.size(); i++) {
      if (!methods.takesInput(stepped.get(i).model())) {
        step.run(stepped.get(i), clock.steps, null, null);
      }
    }
  }

  public void runRules() {
    step.runRules(clock.steps);
  }

  /** Ends a tick that had so many steps. */
  public void catchUp(int steps) {
    for (int i = 0; i < players.size(); i++) {
      players.get(i).catchUp(step, steps);
    }
  }

  public void readInputs(Peer from, WireReader in) {
    reader.read(playerOf(from), in);
  }

  public void writeReport(Peer to, long tick, WireWriter frame, boolean isEmpty) {
    // A step that closes a connection causes a last frame, while the lists are being walked.
    if (assignedTick != tick && !step.isRunning()) {
      // Since the last step, actors may have changed hands or come from another server.
      assignedTick = tick;
      assign();
    }
    Player player = to.get(Player.KEY);
    if (player != null
        && (player.owesReport || (!isEmpty && (player.isSimulating || !player.drives.isEmpty())))) {
      reports.write(player, tick, frame);
    }
  }

  /** How many of a client's inputs wait, smoothed; NaN for any other peer. */
  public double inputBuffer(Peer peer) {
    Player player = peer.get(Player.KEY);
    return player == null || player.received == 0 ? Double.NaN : player.buffer.level();
  }

  public long idleSteps() {
    return step.idleSteps;
  }

  /** Lists the actors to step, and gives each to the client that owns it. */
  private void assign() {
    for (int i = players.size() - 1; i >= 0; i--) {
      Player player = players.get(i);
      player.drives.clear();
      player.owned.clear();
      if (player.peer.closeReason() != null) {
        players.remove(i);
      }
    }
    stepped.clear();
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      for (int row = 0; methods.of(table.model).length > 0 && row < table.size(); row++) {
        if (table.record(row).isWrittenHere()) {
          stepped.add(table.record(row));
        }
      }
    }
    stepped.sort(BY_NET_ID);
    for (int i = 0; i < stepped.size(); i++) {
      assign(stepped.get(i));
    }
  }

  private void assign(ActorRecord record) {
    Player owner = record.owner() instanceof Peer peer && peer.isOpen() ? playerOf(peer) : null;
    if (!methods.takesInput(record.model())) {
      if (owner != null) {
        owner.owned.add(record);
      }
      return;
    }
    Drive drive = record.get(Drive.KEY);
    if (drive != null && !drive.isCurrent()) {
      record.relations().set(Drive.KEY, null);
    }
    if (drive == null || !drive.isCurrent() || drive.player != owner) {
      drive =
          new Drive(
              record, owner, clock.steps - 1, clock.window(), methods.of(record.model()).length);
      if (owner != null) {
        owner.forfeitCredit();
      }
    }
    if (owner != null) {
      owner.drives.add(drive);
    }
  }

  private void stepLocally(Drive drive) {
    ActorRecord record = drive.record;
    StepMethod[] all = methods.of(record.model());
    byte[][] values = drive.localInputs();
    Partition outer = env.enter(record.partition());
    for (int i = 0;
        i < all.length && record.isWrittenHere() && Partition.runs(env.partition);
        i++) {
      values[i] =
          all[i].takesInput()
              ? inputs.read(record.actor(), all[i], hostActors.includes(record, all[i]))
              : null;
    }
    env.partition = outer;
    step.run(record, drive.nextStep(), values, null);
  }

  private Player playerOf(Peer peer) {
    Player player = peer.get(Player.KEY);
    if (player == null) {
      player = new Player(peer, clock);
      peer.set(Player.KEY, player);
      players.add(player);
    }
    return player;
  }
}
