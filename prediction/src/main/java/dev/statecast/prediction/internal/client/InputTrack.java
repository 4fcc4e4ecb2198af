package dev.statecast.prediction.internal.client;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.StepMethod;
import java.util.Arrays;

/** This world's inputs for one actor that it owns, until the authority has run them. */
final class InputTrack {
  private static final byte[] NONE = {};

  final ActorRecord record;
  final int epoch;
  final StepMethod[] methods;
  final StreamMark mark = new StreamMark();

  /** The last step that the authority has run, or else the one before the first input. */
  long confirmed;

  /** What is added to a step to give the actor's own count. */
  long numberOffset;

  /** Whether the report that is being taken has it. */
  boolean isReported;

  /** For each step of the window, each method's input. */
  private final byte[][][] ring;

  InputTrack(ActorRecord record, int epoch, StepMethod[] methods, long now, int window) {
    this.record = record;
    this.epoch = epoch;
    this.methods = methods;
    confirmed = now;
    ring = new byte[window][methods.length][];
  }

  boolean isOwned() {
    return record.isPresent()
        && record.actor != null
        && record.replica != null
        && record.replica.predicts();
  }

  void read(LocalInputs inputs, long step) {
    for (int i = 0; i < methods.length && isOwned(); i++) {
      byte[] input = methods[i].takesInput() ? inputs.read(record.actor(), methods[i], true) : null;
      at(step)[i] = input == null ? NONE : input;
    }
  }

  int inputMethods() {
    return (int) Arrays.stream(methods).filter(StepMethod::takesInput).count();
  }

  boolean changesAt(long step) {
    return !Arrays.deepEquals(at(step), at(step - 1));
  }

  byte[][] at(long step) {
    return ring[(int) step & (ring.length - 1)];
  }
}
