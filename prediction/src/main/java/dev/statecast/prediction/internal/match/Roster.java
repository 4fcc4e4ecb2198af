package dev.statecast.prediction.internal.match;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who plays when. The host announces each join and leave for a step that nobody can have run yet,
 * so every peer runs it once, in the same step.
 */
public final class Roster {
  /** With those of players who have left, which are kept while any peer lags behind that. */
  private static final int MAX_SEATS = 256;

  /** By rising serial. */
  public final List<Seat> seats = new ArrayList<>();

  /** Rises with each change. */
  public int version;

  /** The host's own seat; 0 if it has none. */
  public int hostSerial;

  /**
   * No change will be announced for a step up to this one, nor for one a rollback's length later.
   */
  public long sealed;

  /** That of the newest seat that there has been. */
  public int lastSerial;

  private final Settings settings;

  /** This world needs no input up to this step. */
  private final long start;

  public Roster(Settings settings, long start) {
    this.settings = settings;
    this.start = start;
    sealed = start;
  }

  /** A step from a peer or a file, which must be far from overflowing. */
  public static long readStep(WireReader in) {
    long step = in.varint64();
    if (step >>> 48 != 0) {
      throw new MalformedException("a step is above 2^48");
    }
    return step;
  }

  public @Nullable Seat find(int serial) {
    for (int i = 0; i < seats.size(); i++) {
      if (seats.get(i).serial == serial) {
        return seats.get(i);
      }
    }
    return null;
  }

  /** The seat that has a player's number once a step has run, or null. */
  public @Nullable Seat seatOf(int player, long step) {
    for (Seat seat : seats) {
      if (seat.player == player && seat.isInAfter(step)) {
        return seat;
      }
    }
    return null;
  }

  /** The seats that are not leaving, oldest first. */
  public List<Seat> staying() {
    List<Seat> staying = new ArrayList<>(seats);
    staying.removeIf(Seat::isLeaving);
    return staying;
  }

  /** The numbers of the players that are in the match once a step has run, as bits. */
  public int playersAfter(long step) {
    int players = 0;
    for (Seat seat : seats) {
      players |= seat.isInAfter(step) ? 1 << seat.player : 0;
    }
    return players;
  }

  /** The last step of which everything is known. */
  public long lastCertain() {
    long last = sealed;
    for (int i = 0; i < seats.size(); i++) {
      last = seats.get(i).owesInputs() ? Math.min(last, seats.get(i).inputs.last()) : last;
    }
    return last;
  }

  /** Whether anybody joins or leaves in a step. */
  public boolean changesIn(long step) {
    for (int i = 0; i < seats.size(); i++) {
      if (seats.get(i).joinStep == step || seats.get(i).leaveStep == step) {
        return true;
      }
    }
    return false;
  }

  /** The first step that no peer can have run. */
  public long firstOpenStep() {
    return sealed == 0 ? 1 : sealed + settings.maxRollback() + 1;
  }

  /** Gives the lowest number that is free from that step on; null if there is none. */
  public @Nullable Seat join(long step) {
    int taken = 0;
    for (Seat seat : seats) {
      taken |= seat.leaveStep >= step ? 1 << seat.player : 0;
    }
    int player = Integer.numberOfTrailingZeros(~taken);
    return player < settings.maxPlayers() && seats.size() < MAX_SEATS ? join(player, step) : null;
  }

  public Seat join(int player, long step) {
    version++;
    seats.add(newSeat(++lastSerial, player, step));
    return seats.get(seats.size() - 1);
  }

  /** The player gives inputs until it has left. */
  public void leave(Seat seat) {
    if (!seat.isLeaving()) {
      version++;
      seat.leaveStep = Math.max(firstOpenStep(), seat.inputs.last() + 1);
      seat.lastInput = seat.leaveStep - 1;
    }
  }

  /** The player has no more inputs than are here, and no other peer can have more than this one. */
  public void drop(Seat seat) {
    leave(seat);
    if (seat.owesInputs()) {
      version++;
      seat.lastInput = seat.inputs.last();
    }
  }

  /** Forgets the players who have left by a step that every peer has confirmed. */
  public void forgetUpTo(long step) {
    version += seats.removeIf(seat -> seat.leaveStep <= step) ? 1 : 0;
  }

  public void write(WireWriter out) {
    out.varint(version);
    out.varint(hostSerial);
    out.varint(lastSerial);
    out.varint(seats.size());
    for (Seat seat : seats) {
      out.varint(seat.serial);
      out.oneByte(seat.player);
      out.varint64(seat.joinStep);
      out.varint64(seat.isLeaving() ? seat.leaveStep : 0);
      out.varint64(seat.isLeaving() ? seat.lastInput : 0);
    }
  }

  /** Takes another world's roster, and keeps the inputs that are here. */
  public void read(WireReader in) {
    version = in.varint();
    hostSerial = in.varint();
    lastSerial = in.varint();
    int count = in.varint();
    if (count < 0 || count > MAX_SEATS) {
      throw new MalformedException("a roster has more than " + MAX_SEATS + " seats");
    }
    List<Seat> given = new ArrayList<>();
    while (given.size() < count) {
      given.add(readSeat(in, given.isEmpty() ? 0 : given.get(given.size() - 1).serial));
    }
    seats.clear();
    seats.addAll(given);
  }

  private Seat readSeat(WireReader in, int serialBefore) {
    int serial = in.varint();
    int player = in.oneByte();
    long joinStep = readStep(in);
    long leaveStep = readStep(in);
    long lastInput = readStep(in);
    if (serial <= serialBefore || player >= Settings.MAX_PLAYERS) {
      throw new MalformedException("a roster has a wrong seat");
    }
    Seat seat = find(serial);
    seat = seat != null ? seat : newSeat(serial, player, joinStep);
    seat.leaveStep = leaveStep == 0 ? Seat.NEVER : leaveStep;
    seat.lastInput = leaveStep == 0 ? Seat.NEVER : lastInput;
    return seat;
  }

  private Seat newSeat(int serial, int player, long joinStep) {
    return new Seat(serial, player, joinStep, new StepLog(Math.max(start, joinStep), settings));
  }
}
