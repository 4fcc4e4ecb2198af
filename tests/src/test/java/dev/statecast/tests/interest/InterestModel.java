package dev.statecast.tests.interest;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Who should see what, worked out from scratch for each question. The grid has no margin. */
final class InterestModel {
  static final double CELL = 10;

  /** An actor. Only a root's channels, place, owner and borrower count. */
  static final class Thing {
    final InterestUnit unit;
    int netId;
    Thing parent;

    /** The condition of the property that holds it as a component, or null. */
    Condition heldAs;

    Set<String> channels = new HashSet<>();
    double[] place;
    Player owner;
    Player borrower;

    /** The last value that its authority wrote. */
    int health;

    /** The last target that its authority set, and the NetId that this had. */
    Thing target;

    int targetId;

    Thing(InterestUnit unit) {
      this.unit = unit;
    }

    Thing root() {
      return parent == null ? this : parent.root();
    }

    /** Whether the test holds for it or for an ancestor. */
    boolean orAbove(Predicate<Thing> test) {
      return test.test(this) || (parent != null && parent.orAbove(test));
    }

    void setLoose() {
      Thing root = root();
      channels = new HashSet<>(root.channels);
      place = root.place;
      owner = root.owner;
      parent = null;
      heldAs = null;
    }
  }

  /** A client. */
  static final class Player {
    final World world;
    final Connection connection;
    final List<byte[]> received;
    final Set<String> channels = new HashSet<>(Set.of("global"));

    /** The names that its filter rejects. */
    final Set<String> fog = new HashSet<>();

    /** Its x, y and radius, or null. */
    double[] view;

    boolean onBudget;
    boolean lags;
    boolean hasLagged;

    Player(World world, Connection connection, List<byte[]> received) {
      this.world = world;
      this.connection = connection;
      this.received = received;
    }
  }

  private InterestModel() {}

  static boolean sees(Player player, Thing thing) {
    if (thing.orAbove(
        it -> it.unit instanceof InterestUnit.Trigger || it.heldAs == Condition.SERVER_ONLY)) {
      return false;
    } else if (isTrusted(player, thing)) {
      return true;
    } else if (thing.orAbove(
        it ->
            it.unit instanceof InterestUnit.Diary
                || it.heldAs == Condition.OWNER_ONLY
                || player.fog.contains(it.unit.name))) {
      return false;
    }
    Thing root = thing.root();
    return root.channels.stream().anyMatch(player.channels::contains)
        || isInView(player.view, root.place);
  }

  static boolean isTrusted(Player player, Thing thing) {
    return thing.root().owner == player || thing.root().borrower == player;
  }

  private static boolean isInView(double[] view, double[] place) {
    return view != null
        && place != null
        && Math.hypot(toCell(view[0], place[0]), toCell(view[1], place[1])) <= view[2];
  }

  private static double toCell(double eye, double actor) {
    double low = Math.floor(actor / CELL) * CELL;
    return Math.max(0, Math.max(low - eye, eye - low - CELL));
  }
}
