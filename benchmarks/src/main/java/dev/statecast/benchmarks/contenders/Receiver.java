package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.workload.Character;

/** A receiving side. It holds its sender, which makes each frame in {@link #prepare}. */
interface Receiver extends Contender {
  /** The copy of the character with this index, by which tests see that the work is done. */
  Character replica(int index);
}
