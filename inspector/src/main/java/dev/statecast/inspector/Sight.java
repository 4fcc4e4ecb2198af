package dev.statecast.inspector;

import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import dev.statecast.inspector.Snapshot.ConnectionName;
import dev.statecast.inspector.Snapshot.Place;
import dev.statecast.inspector.Snapshot.Rules;
import dev.statecast.inspector.Snapshot.SubscriptionCopy;
import dev.statecast.internal.state.ChannelSlot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether a connection has been sent an actor, and why not. It goes by what the last frame left
 * out, and so never asks the game's filter.
 */
final class Sight {
  /** Of an actor in more channels than this, a page names only some. */
  private static final int MAX_CHANNELS = 3;

  /**
   * @param kind one word, such as "distance"
   * @param subject the name that ends the text, or empty
   */
  record Reason(String kind, String text, String subject) {
    Reason(String kind, String text) {
      this(kind, text, "");
    }
  }

  private final Snapshot snapshot;
  private final Map<Integer, ActorCopy> byNetId = new HashMap<>();

  Sight(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  static boolean sees(ConnectionCopy viewer, ActorCopy actor) {
    return actor.places().stream().anyMatch(place -> wasSent(viewer, place));
  }

  boolean seesAsOwner(ConnectionCopy viewer, ActorCopy actor) {
    return actor.places().stream().anyMatch(place -> wasSent(viewer, place) && !isShared(place));
  }

  @Nullable ActorCopy parentOf(ActorCopy actor) {
    if (actor.parent() != 0 && byNetId.isEmpty()) {
      snapshot.actors().forEach(each -> byNetId.put(each.netId(), each));
    }
    return byNetId.get(actor.parent());
  }

  /** Empty if the viewer sees the actor, or is null. */
  List<Reason> whyNot(@Nullable ConnectionCopy viewer, ActorCopy actor) {
    if (viewer == null || sees(viewer, actor)) {
      return List.of();
    }
    ActorCopy cause = actor;
    for (ActorCopy parent = parentOf(cause);
        parent != null
            && ofActorItself(viewer, cause) == null
            && !sees(viewer, parent)
            && !isFrom(viewer, parent);
        parent = parentOf(cause)) {
      cause = parent;
    }
    List<Reason> reasons = new ArrayList<>();
    if (cause.netId() != actor.netId()) {
      reasons.add(new Reason("parent", "It is seen only with", cause.label()));
    }
    Reason own = ofActorItself(viewer, cause);
    reasons.addAll(own != null ? List.of(own) : ofPlaces(viewer, cause));
    return reasons;
  }

  /** What keeps an actor from the viewer in any channel, if anything does. */
  private @Nullable Reason ofActorItself(ConnectionCopy viewer, ActorCopy actor) {
    ConnectionName source = actor.source();
    Condition ofClass = actor.model().condition;
    if (snapshot.isMatch()) {
      return new Reason("match", "A match sends no actors: each player computes them");
    } else if (isFrom(viewer, actor)) {
      return new Reason("source", "It came from this connection, which has it already");
    } else if (source != null && source.isServer() && actor.places().isEmpty()) {
      return new Reason("server", "It is sent by its own server,", source.label());
    } else if (!actor.room().isEmpty() && !actor.room().equals(viewer.rules().room())) {
      return new Reason("room", "The connection is not in", actor.room());
    } else if (hides(ofClass, viewer, actor)) {
      return new Reason("condition", "Its class is " + ofClass);
    } else if (hides(actor.heldAs(), viewer, actor)) {
      return new Reason("condition", "The property that holds it is " + actor.heldAs());
    } else if (hides(actor.secrecy(), viewer, actor)) {
      return new Reason("secrecy", "A load has hidden it, until the game calls World.reveal");
    }
    return null;
  }

  /** What holds it back where the viewer subscribes, or else the subscriptions that it lacks. */
  private List<Reason> ofPlaces(ConnectionCopy viewer, ActorCopy actor) {
    List<Reason> lacking = new ArrayList<>();
    for (Place place : actor.places()) {
      SubscriptionCopy subscription = viewer.subscriptions().get(place.channel());
      ChannelCopy channel = snapshot.channels().get(place.channel());
      if (subscription != null && place.slot() != ChannelSlot.HIDDEN) {
        return List.of(ofSubscription(viewer, actor, place, subscription));
      } else if (subscription == null && channel != null && channel.isShared()) {
        lacking.add(ofChannel(viewer, channel));
      }
    }
    return lacking.isEmpty()
        ? List.of(new Reason("channel", "It is in no channel"))
        : lacking.subList(0, Math.min(lacking.size(), MAX_CHANNELS));
  }

  private Reason ofChannel(ConnectionCopy viewer, ChannelCopy channel) {
    String grid = channel.grid();
    if (grid == null) {
      return new Reason("channel", "The connection does not subscribe to", channel.name());
    }
    // However small a view is, it has the cell around its viewpoint.
    for (int index : viewer.subscriptions().keySet()) {
      ChannelCopy viewed = snapshot.channels().get(index);
      if (viewed != null && grid.equals(viewed.grid())) {
        return new Reason("distance", "The connection's view does not reach", channel.name());
      }
    }
    return new Reason("grid", "The connection has no view of", grid);
  }

  private Reason ofSubscription(
      ConnectionCopy viewer, ActorCopy actor, Place place, SubscriptionCopy subscription) {
    Rules rules = viewer.rules();
    if (rules.withheld().contains(actor.netId())) {
      return new Reason("waiting", "The server's limit on a frame leaves no room for it yet");
    } else if (place.enteredStamp() <= subscription.membersSince()
        && !subscription.waiting().get(place.slot())) {
      if (rules.accepted() != null && !rules.accepted().get(actor.model().index)) {
        return new Reason("accept", "The server has not called World.accept for its class");
      } else if (rules.accepted() != null && isSpawnedElsewhere(actor)) {
        return new Reason("accept", "A server takes only the actors that this world has spawned");
      } else if (rules.hasFilter()) {
        return new Reason("filter", "The connection's filter hides it");
      } else if (rules.needsFilter()) {
        return new Reason("filter", "The client has a filter on another server, and none here");
      }
    }
    if (viewer.row().suspended()) {
      return new Reason("waiting", "The connection is suspended");
    }
    return rules.hasBudget()
        ? new Reason("budget", "It waits for room in the connection's budget")
        : new Reason("waiting", "It waits for a later frame");
  }

  private boolean isSpawnedElsewhere(ActorCopy actor) {
    return actor.model().fixedNetId == 0
        && NetId.connectionId(actor.netId()) != snapshot.summary().connectionId();
  }

  private boolean isShared(Place place) {
    ChannelCopy channel = snapshot.channels().get(place.channel());
    return channel == null || channel.isShared();
  }

  private static boolean wasSent(ConnectionCopy viewer, Place place) {
    SubscriptionCopy subscription = viewer.subscriptions().get(place.channel());
    return subscription != null
        && place.slot() != ChannelSlot.HIDDEN
        && place.enteredStamp() <= subscription.membersSince()
        && !subscription.hidden().get(place.slot());
  }

  private static boolean isFrom(ConnectionCopy viewer, ActorCopy actor) {
    return actor.source() != null && actor.source().key() == viewer.key();
  }

  private static boolean hides(
      @Nullable Condition condition, ConnectionCopy viewer, ActorCopy actor) {
    boolean owns = actor.owner() != null && actor.owner().key() == viewer.key();
    return condition == Condition.SERVER_ONLY || (condition == Condition.OWNER_ONLY && !owns);
  }
}
