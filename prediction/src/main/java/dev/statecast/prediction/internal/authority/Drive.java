package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.Attachments;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The inputs that one client has sent for one actor, and how far they have been run. */
final class Drive {
  static final Attachments.Key<Drive> KEY = new Attachments.Key<>();

  // What an actor takes to another server: whose inputs it has run, how far, and its step count.
  private static final int OWNER = 0;
  private static final int EPOCH = 1;
  private static final int LAST_INPUT = 2;
  private static final int STEP = 3;
  private static final int BAGGAGE = 4;

  /** Each step forgives this much of a wait, so a client may run a fifth slower than its server. */
  private static final double FORGIVEN_PER_STEP = 0.25;

  final ActorRecord record;

  /** Null while no client steers it. */
  final @Nullable Player player;

  private final long[] baggage;

  /** For each step of the window, each method's input. */
  private final byte[][][] ring;

  /** The last step that has come for any method, and for each. */
  private long received;

  private final long[] receivedOf;

  /** How many of the world's steps it has waited for inputs, less what has been forgiven. */
  private double waited;

  /** How many steps it has idled since its last input. */
  private int idled;

  Drive(ActorRecord record, @Nullable Player player, long worldStep, int window, int methods) {
    this.record = record;
    this.player = player;
    receivedOf = new long[methods];
    ring = new byte[player == null ? 1 : window][methods][];
    boolean hasArrived = record.baggage().length == BAGGAGE && record.get(KEY) == null;
    baggage =
        record.baggage().length == BAGGAGE ? record.baggage() : new long[] {0, 0, 0, worldStep};
    int owner = player == null ? 0 : player.peer.id;
    if (!hasArrived || baggage[OWNER] != owner) {
      baggage[OWNER] = owner;
      baggage[EPOCH]++;
      baggage[LAST_INPUT] = 0;
    }
    received = lastInput();
    record.relations().baggage = baggage;
    record.relations().set(KEY, this);
  }

  /** False once the actor has been to another server and back. */
  boolean isCurrent() {
    return record.baggage() == baggage;
  }

  /** Changes with the owner and after a silence, so that inputs from before do not count. */
  int epoch() {
    return (int) baggage[EPOCH];
  }

  /** The client's last step that has been run; 0 before the first. */
  long lastInput() {
    return baggage[LAST_INPUT];
  }

  long step() {
    return baggage[STEP];
  }

  long nextStep() {
    return ++baggage[STEP];
  }

  int pending() {
    return (int) (received - lastInput());
  }

  /** Takes one method's input for some steps. Those past the window are left to be sent again. */
  void put(int method, long first, long end, byte[] value) {
    if (first > received + 1) {
      // The client has started afresh, and will never send what is missing.
      received = first - 1;
      baggage[LAST_INPUT] = received;
    }
    long last = Math.min(end - 1, lastInput() + ring.length);
    for (long step = Math.max(first, newest(method) + 1); step <= last; step++) {
      if (step > received) {
        Arrays.fill(slot(step), null);
        received = step;
      }
      slot(step)[method] = value;
      receivedOf[method] = step;
    }
  }

  /** Whether {@link #put} has any use for a value that holds from one step until another. */
  boolean lacks(int method, long first, long last) {
    return first > received + 1 || Math.min(last, lastInput() + ring.length) > newest(method);
  }

  byte[][] takeNext() {
    waited = Math.max(0, waited - 1 - FORGIVEN_PER_STEP * (1 + idled));
    idled = 0;
    return slot(++baggage[LAST_INPUT]);
  }

  void beginStep() {
    waited++;
  }

  /** Returns whether it has waited too long, and is to run this step without an input. */
  boolean idlesAfter(int patience) {
    if (waited <= patience) {
      return false;
    } else if (idled == 0 && lastInput() != 0) {
      // Idle steps take the time that its late inputs were for, so the client is to start afresh.
      baggage[EPOCH]++;
      baggage[LAST_INPUT] = 0;
      received = 0;
      Arrays.fill(receivedOf, 0);
    }
    waited = patience;
    idled = Math.min(idled + 1, 4 * patience);
    return true;
  }

  /** Room for the inputs of an actor that no client steers. */
  byte[][] localInputs() {
    return ring[0];
  }

  private long newest(int method) {
    return Math.max(receivedOf[method], lastInput());
  }

  private byte[][] slot(long step) {
    return ring[(int) step & (ring.length - 1)];
  }
}
