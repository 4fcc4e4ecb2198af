package dev.statecast.inspector;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.probe.Probe;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a world, or of the part that one query needs, as of the end of one tick. Any thread may
 * read it, so the game does not wait for searching and sorting, and a paused page can keep it.
 *
 * @param isMatch whether the world is in a match, which sends inputs and no state
 * @param connections by their keys
 * @param channels by their indexes
 * @param values by NetId
 */
record Snapshot(
    Summary summary,
    List<Second> seconds,
    SchemaModel schema,
    boolean isMatch,
    Map<Integer, ConnectionCopy> connections,
    Map<Integer, ChannelCopy> channels,
    List<ActorCopy> actors,
    Map<Integer, ActorValues> values) {

  /**
   * @param second the number of the {@link Second} that all rates are of, or 0 before the first
   */
  record Summary(
      String schema,
      int connectionId,
      int actorCount,
      int connectionCount,
      long second,
      List<Figure> gauges) {}

  /**
   * @param key unlike the id, no other connection of the world has or will have it
   * @param isServer whether it leads to a server of a cluster
   */
  record ConnectionName(int key, int id, String name, boolean isServer) {
    /** As the page prints it. */
    String label() {
      return (!name.isEmpty() ? name : isServer ? "Server" : "Connection") + " " + id;
    }
  }

  /**
   * @param subscriptions by the indexes of their channels
   */
  record ConnectionCopy(
      ConnectionTable.Row row, Rules rules, Map<Integer, SubscriptionCopy> subscriptions) {
    int key() {
      return row.who().key();
    }
  }

  /**
   * What may hide actors from a connection, in any channel.
   *
   * @param room the one that it is in, or empty
   * @param accepted the indexes of the classes that a server takes; null for other peers
   * @param withheld the NetIds of the new actors for which no frame has had room
   */
  record Rules(
      String room,
      boolean hasFilter,
      boolean needsFilter,
      boolean hasBudget,
      @Nullable BitSet accepted,
      Set<Integer> withheld) {}

  /**
   * @param hidden the slots that the last frame left out
   * @param waiting those of them that only wait for their turn
   * @param sent per second; null until that is measured
   */
  record SubscriptionCopy(int membersSince, BitSet hidden, BitSet waiting, @Nullable Long sent) {}

  /**
   * @param title its name, unless it is a cell
   * @param room the one that it belongs to, or empty; each has its own names
   * @param sent per second, to all subscribers; null until that is measured
   */
  record ChannelCopy(
      int index,
      boolean isShared,
      String title,
      String type,
      Probe.@Nullable GridCell cell,
      String room,
      int actors,
      int subscribers,
      @Nullable Long sent) {

    String name() {
      return withRoom(
          cell == null ? title : cell.grid() + " (" + cell.column() + ", " + cell.row() + ")");
    }

    /** Null unless it is a cell. */
    @Nullable String grid() {
      return cell == null ? null : withRoom(cell.grid());
    }

    private String withRoom(String name) {
      return room.isEmpty() ? name : name + " of " + room;
    }

    /** Has the name too, since a closed channel's index goes to the next new one. */
    String key() {
      return index + " " + name();
    }
  }

  /**
   * @param parent its NetId, or 0
   * @param source the connection that it came from
   * @param heldAs the condition of the property that holds it as a component
   * @param secrecy what a load has hidden it with
   * @param room the one that a connection must be in to see it, or empty
   */
  record ActorCopy(
      int netId,
      ClassModel model,
      String name,
      int parent,
      @Nullable ConnectionName owner,
      @Nullable ConnectionName source,
      boolean isReplica,
      @Nullable Condition heldAs,
      @Nullable Condition secrecy,
      String room,
      List<Place> places) {

    boolean isIn(ChannelCopy channel) {
      return places.stream().anyMatch(place -> place.channel() == channel.index());
    }

    /** As the page prints its NetId. */
    String label() {
      return "#" + Integer.toUnsignedString(netId);
    }
  }

  /**
   * An actor's slot in a channel.
   *
   * @param slot {@link ChannelSlot#HIDDEN} if nobody may see it there
   */
  record Place(int channel, int slot, int enteredStamp) {}
}
