package dev.statecast.internal.cluster;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Remote;

/** Gives an own actor a new NetId when an older actor on another server proves to have its old. */
record NetIdClashes(
    Environment env,
    Channels channels,
    Dormancy dormancy,
    FirstValues firstValues,
    Authority authority,
    Placements placements) {
  void renumber(ActorRecord old) {
    authority.components.released.end(old);
    if (!old.isPresent() || old.replica != null) {
      return;
    }
    env.warnings.add("an actor got a new NetId, as another server had its old one");
    Placement placement = placements.of(old);
    Remote owner = old.owner();
    Runnable restoreFirstValues = firstValues.copy(old);
    ActorRecord record = authority.renumber(old);
    restoreFirstValues.run();
    dormancy.setDormant(record.actor(), old.dormant);
    if (record.parent() == null) {
      authority.setOwner(record, owner);
      if (placement == null) {
        channels.add(record, channels.global);
      } else {
        placements.apply(placement, record);
      }
    }
  }
}
