package dev.statecast.internal.channel;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.internal.call.Answer;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Backfill;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Hooks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A world's channels by name, and its peers' requests to subscribe. */
public final class ChannelDirectory implements ConnectionHook {
  private static final int MAX_NAME_CHARS = 256;
  private static final String GLOBAL = "global";
  private static final Attachments.Key<Map<String, NamedChannel>> NAMES = new Attachments.Key<>();

  /** A peer that keeps asking for a channel that is on its way is answered at once. */
  private static final int MAX_POSTPONED_ANSWERS = 8;

  /** Hears of changes to named channels, made by the game or at a peer's request. */
  public interface Listener {
    void subscriptionChanged(Peer peer, NamedChannel channel);

    void closed(NamedChannel channel);
  }

  public final Hooks<Listener> listeners = new Hooks<>(new Listener[0]);
  final Environment env;
  final Actors actors;
  final Channels channels;
  final Peers peers;
  private final Map<String, NamedChannel> outside;
  private final Outbox outbox;
  private final List<BiPredicate<? super Connection, ? super Channel>> deciders = new ArrayList<>();

  public ChannelDirectory(
      Environment env, Actors actors, Channels channels, Peers peers, Outbox outbox, Inbox inbox) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.peers = peers;
    this.outbox = outbox;
    outside = withOnlyGlobal(null);
    inbox.handle(CallKind.SUBSCRIBE, (from, call, none) -> answerRequest(from, call));
    inbox.handle(CallKind.UNSUBSCRIBE, (from, call, none) -> endRequested(from, call.text));
  }

  /** A partition's channels by name, oldest first. Not a copy. */
  public Map<String, NamedChannel> in(@Nullable Partition partition) {
    if (partition == null) {
      return outside;
    }
    partition.checkOpen();
    return partition.getOrCreate(NAMES, () -> withOnlyGlobal(partition));
  }

  public NamedChannel global() {
    return Objects.requireNonNull(byName().get(GLOBAL));
  }

  public @Nullable Channel find(String name) {
    return byName().get(name);
  }

  public Channel create(String name, String type, Map<String, String> metadata) {
    NamedChannel known = byName().get(checkName(name));
    if (known != null && !known.isRestored) {
      throw new IllegalArgumentException("there is already a channel \"" + name + "\"");
    }
    Objects.requireNonNull(type, "type");
    Map<String, String> checked = Map.copyOf(metadata);
    NamedChannel channel = findOrCreate(name);
    channel.isRestored = false;
    channel.describe(type, checked);
    return channel;
  }

  public NamedChannel findOrCreate(String name) {
    return byName()
        .computeIfAbsent(
            checkName(name),
            same -> new NamedChannel(this, channels.createShared(env.partition), name));
  }

  /** The channels that outlast every connection, oldest first. */
  public List<ChannelInfo> describeChannels() {
    return byName().values().stream()
        .filter(each -> each.owner() == null && !(each.isGlobal() && each.info().isBlank()))
        .map(NamedChannel::info)
        .collect(Collectors.toList());
  }

  /** Makes a channel again from its description. A type or metadata that it has already is kept. */
  public NamedChannel restore(ChannelInfo info) {
    boolean isNew = !byName().containsKey(info.name());
    NamedChannel channel = findOrCreate(info.name());
    channel.isRestored |= isNew;
    if (channel.info().isBlank() && !info.isBlank()) {
      channel.describe(info.type(), info.metadata());
    }
    return channel;
  }

  public List<Channel> all() {
    return List.copyOf(byName().values());
  }

  public List<Channel> matching(String type, Map<String, String> metadata) {
    List<NamedChannel> found = new ArrayList<>(byName().values());
    found.removeIf(channel -> !channel.matches(type, metadata));
    return List.copyOf(found);
  }

  /** The state of one of this world's open channels, or an exception. */
  public ChannelState requireOpen(Channel channel) {
    if (Objects.requireNonNull(channel, "channel") instanceof NamedChannel named
        && named.directory == this) {
      return named.open();
    }
    throw new IllegalArgumentException(channel + " belongs to another world");
  }

  public void addDecider(BiPredicate<? super Connection, ? super Channel> decider) {
    env.checkOutside("onSubscriptionRequest");
    deciders.add(Objects.requireNonNull(decider, "decider"));
  }

  /** Closes a closed connection's channels, or takes them back if its actors are kept. */
  @Override
  public void released(Peer peer) {
    for (NamedChannel channel : List.copyOf(NamedChannel.ownedBy(peer))) {
      if (peer.keepsActors) {
        channel.setOwner(null);
      } else {
        channel.close();
      }
    }
  }

  public CompletableFuture<Boolean> request(Peer peer, String name, int intervalMillis) {
    Call call = new Call(CallKind.SUBSCRIBE);
    call.text = checkName(name);
    call.number = Subscription.checkInterval(intervalMillis);
    CompletableFuture<Boolean> granted = new CompletableFuture<>();
    Answer answer = Answer.completing(granted, (reply, none) -> reply.number != 0);
    outbox.ask(peer, "the request for \"" + name + "\"", call, null, answer);
    return granted;
  }

  public void requestEnd(Peer peer, String name) {
    Call call = new Call(CallKind.UNSUBSCRIBE);
    call.text = checkName(name);
    outbox.post(peer, call, null);
  }

  private Map<String, NamedChannel> byName() {
    return in(env.partition);
  }

  private Map<String, NamedChannel> withOnlyGlobal(@Nullable Partition partition) {
    return new LinkedHashMap<>(
        Map.of(GLOBAL, new NamedChannel(this, channels.global(partition), GLOBAL)));
  }

  private @Nullable NamedChannel findFor(Peer peer, String name) {
    return in(peer.partition).getOrDefault(name, outside.get(name));
  }

  private void answerRequest(Peer peer, Call request) {
    NamedChannel channel = findFor(peer, request.text);
    Call answer = new Call(CallKind.RESULT);
    answer.request = request.request;
    if (channel != null && allows(peer, channel)) {
      answer.number = 1;
      Subscription before = peer.subscriptionTo(channel.state);
      boolean byTheGame = before != null && !before.isEnding() && !before.requested;
      Subscription subscription = channels.subscribe(peer, channel.state);
      subscription.force();
      if (!byTheGame) {
        subscription.requested = true;
        // Capped, because a freed NetId is not reused until every subscriber has been served.
        long asked = TimeUnit.MILLISECONDS.toNanos(Integer.toUnsignedLong(request.number));
        subscription.setIntervalNanos(Math.min(asked, env.limits.horizon().toNanos()));
        channel.changed(peer);
      }
      answerOnceSent(peer, subscription, () -> outbox.post(peer, answer, null));
    } else {
      outbox.post(peer, answer, null);
    }
  }

  /** The answer says that the channel's actors have arrived, which may take several frames. */
  public void answerOnceSent(Peer peer, Subscription subscription, Runnable answer) {
    boolean mayTakeFrames =
        peer.budget != null
            || subscription.backfill != null
            || Backfill.isLarge(subscription.channel);
    List<Runnable> answers =
        subscription.whenFilled != null ? subscription.whenFilled : new ArrayList<>();
    if (!mayTakeFrames
        || answers.size() == MAX_POSTPONED_ANSWERS
        || peer.subscriptionTo(subscription.channel) != subscription) {
      answer.run();
      return;
    }
    if (answers.isEmpty()) {
      // The peer must not give up on a request that has been granted.
      subscription.fillDeadlineNanos = env.nowNanos + env.limits.callTimeout().toNanos() / 2;
    }
    answers.add(answer);
    subscription.whenFilled = answers;
    peer.mayBackfill = true;
  }

  /** A peer can end only the subscriptions that it asked for. */
  private void endRequested(Peer peer, String name) {
    NamedChannel channel = findFor(peer, name);
    Subscription subscription = channel == null ? null : peer.subscriptionTo(channel.state);
    if (channel != null && subscription != null && subscription.requested) {
      channel.unsubscribe(peer);
    }
  }

  private boolean allows(Peer peer, NamedChannel channel) {
    try {
      boolean allowed = peer.equals(channel.owner());
      for (int i = 0; !allowed && i < deciders.size(); i++) {
        allowed = deciders.get(i).test(peer, channel);
      }
      return allowed && !channel.isClosed();
    } catch (Throwable thrown) {
      env.failures.add(
          peer, "an onSubscriptionRequest callback failed on " + channel + " for " + peer, thrown);
      return false;
    }
  }

  public static String checkName(String name) {
    if (Objects.requireNonNull(name, "name").isEmpty() || name.length() > MAX_NAME_CHARS) {
      throw new IllegalArgumentException(
          "a name has from 1 to " + MAX_NAME_CHARS + " characters, not " + name.length());
    }
    return name;
  }
}
