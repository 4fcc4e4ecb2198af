package dev.statecast.tests.fuzz;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Every kind of value that has a parser of its own. */
@Replicated
public class FuzzActor {
  enum Mood {
    CALM,
    CROSS
  }

  sealed interface Plan permits Wait, Steps {}

  record Wait(Double seconds, Optional<String> why) implements Plan {}

  record Steps(List<Plan> steps, FuzzActor with) implements Plan {}

  @ReplicatedEvent(name = "FuzzShout")
  record Shout(String text, Plan plan) {}

  @ReplicatedProperty int number;
  @ReplicatedProperty float real;
  @ReplicatedProperty char letter;
  @ReplicatedProperty Long boxed;
  @ReplicatedProperty String text;
  @ReplicatedProperty byte[] bytes;
  @ReplicatedProperty int[] numbers;
  @ReplicatedProperty Mood mood;
  @ReplicatedProperty UUID id;
  @ReplicatedProperty Plan plan;
  @ReplicatedProperty FuzzActor friend;
  @ReplicatedProperty List<List<String>> rows = new ArrayList<>();
  @ReplicatedProperty Set<FuzzActor> seen = new LinkedHashSet<>();
  @ReplicatedProperty Map<String, Plan> plans = new TreeMap<>();

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  String secret;

  /** Gives every property a value, and each call another. */
  void change(FuzzActor other) {
    number++;
    real += 0.5f;
    letter++;
    boxed = (long) -number;
    text = "größe " + number;
    bytes = new byte[number];
    numbers = new int[] {1, number, 3};
    mood = Mood.values()[number % 2];
    id = new UUID(number, 2);
    plan = new Steps(List.of(new Wait(1.5, Optional.of(text))), other);
    friend = other;
    rows.add(List.of("a", text));
    seen.add(other);
    plans.remove("plan " + (number - 1));
    plans.put("plan " + number, plan);
    secret = "secret " + number;
  }

  @Rpc(value = To.AUTHORITY, anyone = true)
  int ask(List<Integer> these, FuzzActor about) {
    return these == null ? 0 : these.size();
  }
}
