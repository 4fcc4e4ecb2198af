package dev.statecast.tests.saves;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated
public class SavedCart {
  @ReplicatedProperty(component = true)
  SavedItem wheel = SavedItem.named("wheel");

  @ReplicatedProperty(component = true, condition = Condition.SERVER_ONLY)
  SavedItem contraband = SavedItem.named("contraband");

  @ReplicatedProperty(component = true, save = false)
  SavedItem dust = SavedItem.named("new dust");
}
