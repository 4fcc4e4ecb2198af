package dev.statecast.tests.core;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The actor of the randomized tests: every condition, and every kind of composite value. */
@Replicated
class CoreSoldier extends CorePawn {
  enum Posture {
    STANDING,
    PRONE
  }

  record Gear(String label, Integer charges) {}

  sealed interface Duty permits Patrol, Guard {}

  record Patrol(List<Integer> stops) implements Duty {}

  record Guard(CoreActor ward, double radius) implements Duty {}

  @ReplicatedProperty long score;

  /** The server's frame, where a test counts them. */
  @ReplicatedProperty int frame;

  @ReplicatedProperty String callSign = "new";
  @ReplicatedProperty Posture posture;
  @ReplicatedProperty byte[] badge;
  @ReplicatedProperty Duty duty;
  @ReplicatedProperty List<Gear> gear = new ArrayList<>();
  @ReplicatedProperty final List<CoreActor> squad = new ArrayList<>();
  @ReplicatedProperty Map<String, Gear> stash = new LinkedHashMap<>();
  @ReplicatedProperty Set<CoreActor> spotted = new LinkedHashSet<>();

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  String password;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  final List<String> letters = new ArrayList<>();

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  CoreActor contact;

  @ReplicatedProperty(condition = Condition.SKIP_OWNER)
  float aim;

  @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
  CoreActor recruiter;

  @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
  String orders;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  String dossier;
}
