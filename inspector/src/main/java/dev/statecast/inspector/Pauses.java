package dev.statecast.inspector;

import static java.net.HttpURLConnection.HTTP_GONE;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The snapshots that paused pages look at, each for as long as its page keeps asking. */
final class Pauses {
  static final int MAX_PAGES = 4;

  /** A browser lets a page in the background ask only once a minute. */
  static final Duration LIFETIME = Duration.ofMinutes(5);

  private record Entry(Snapshot snapshot, CompletableFuture<Boolean> expiry) {}

  private final Duration lifetime;

  /** The one that has been silent for longest comes first. */
  private final Map<Integer, Entry> byPage = new LinkedHashMap<>();

  Pauses(Duration lifetime) {
    this.lifetime = lifetime;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Removing an entry cannot fail.
  synchronized void keep(int page, Snapshot snapshot) {
    drop(page);
    if (size() == MAX_PAGES) {
      drop(byPage.keySet().iterator().next());
    }
    CompletableFuture<Boolean> expiry = new CompletableFuture<>();
    byPage.put(page, new Entry(snapshot, expiry));
    expiry
        .completeOnTimeout(true, lifetime.toMillis(), TimeUnit.MILLISECONDS)
        .thenRun(this::dropExpired);
  }

  synchronized Snapshot get(int page) throws Refusal {
    Entry entry = byPage.get(page);
    if (entry == null) {
      throw new Refusal(HTTP_GONE, "The paused world is no longer kept. Resume to go on.");
    }
    keep(page, entry.snapshot);
    return entry.snapshot;
  }

  synchronized void drop(int page) {
    Entry entry = byPage.remove(page);
    if (entry != null) {
      entry.expiry.cancel(/* mayInterruptIfRunning= */ false);
    }
  }

  synchronized int size() {
    return byPage.size();
  }

  synchronized void clear() {
    List.copyOf(byPage.keySet()).forEach(this::drop);
  }

  private synchronized void dropExpired() {
    byPage.values().removeIf(entry -> entry.expiry.isDone());
  }
}
