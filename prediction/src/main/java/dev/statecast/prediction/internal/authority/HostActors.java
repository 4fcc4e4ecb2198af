package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepMethod;
import java.util.List;

/** Decides which of an authority's own actors take the inputs that its game gives to the world. */
final class HostActors {
  private final Environment env;
  private final LocalInputs inputs;

  /** By the index of their class, how many actors might be the host's in this step. */
  private final int[] candidates;

  HostActors(Parts parts) {
    env = parts.engine.env;
    inputs = parts.inputs;
    candidates = new int[env.schema.classes.size()];
  }

  void count(List<ActorRecord> stepped) {
    for (int i = 0; i < stepped.size(); i++) {
      candidates[stepped.get(i).model().index] = 0;
    }
    for (int i = 0; i < stepped.size(); i++) {
      candidates[stepped.get(i).model().index] += isCandidate(stepped.get(i)) ? 1 : 0;
    }
  }

  /** A save has no owners, so of several loaded heroes any may be that of a player who is away. */
  boolean includes(ActorRecord record, StepMethod method) {
    if (!isCandidate(record) || !inputs.hasWorldSource(method)) {
      return false;
    } else if (record.isLoaded && candidates[record.model().index] > 1) {
      env.warnings.add(
          "a loaded "
              + record.model().name
              + " gets the idle input, since there are several and a save does not say whose each is; give the host's its own with Simulation.input(actor, type, source)");
      return false;
    }
    return true;
  }

  private boolean isCandidate(ActorRecord record) {
    return record.owner() == null
        && record.formerOwner() == 0
        && !inputs.hasOwnSource(record.actor);
  }
}
