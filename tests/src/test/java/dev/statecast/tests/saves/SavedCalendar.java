package dev.statecast.tests.saves;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;

@Replicated(netId = 700)
public class SavedCalendar {
  @ReplicatedProperty int day;
}
