package dev.statecast.tests.cluster;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An actor with one property of each kind that a handover must carry. */
@Replicated
class Rover {
  @ReplicatedProperty String name = "";
  @ReplicatedProperty double x;
  @ReplicatedProperty double y;
  @ReplicatedProperty int steps;
  @ReplicatedProperty Rover target;

  @ReplicatedProperty(precision = 0.5)
  double coarse;

  @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
  int birthmark;

  @ReplicatedProperty(condition = Condition.OWNER_ONLY)
  int gold;

  @ReplicatedProperty(condition = Condition.SERVER_ONLY)
  String secret = "";

  @ReplicatedProperty(condition = Condition.SERVER_ONLY, save = false)
  final List<Integer> orders = new ArrayList<>();

  @ReplicatedProperty(component = true, condition = Condition.OWNER_ONLY)
  final List<Cargo> cargo = new ArrayList<>();

  @ReplicatedProperty final Map<Integer, Integer> marks = new HashMap<>();

  final List<Integer> reports = new ArrayList<>();
  final List<Connection> callers = new ArrayList<>();
  int timesAsked;

  @Replicated
  static class Cargo {
    @ReplicatedProperty int weight;
  }

  @Replicated(netId = 77)
  static class Weather {
    @ReplicatedProperty int server;
  }

  @ReplicatedEvent
  record Radio(String text) {}

  @Rpc(To.AUTHORITY)
  void order(Connection caller, int number) {
    orders.add(number);
    callers.add(caller);
  }

  @Rpc(value = To.AUTHORITY, anyone = true)
  int askSteps() {
    timesAsked++;
    return steps;
  }

  @Rpc(To.AUTHORITY)
  void rename(String text) {
    name = text;
  }

  @Rpc(To.OBSERVERS)
  void report(int number) {
    reports.add(number);
  }
}
