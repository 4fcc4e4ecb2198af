package dev.statecast.transport.shared;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the links that peers have dialled hold together, both ways. Each link's own limits would
 * allow thousands of them more than any machine has. For any thread.
 */
public final class MemoryBudget {
  /** What a queued message costs beside its bytes. */
  public static final int MESSAGE_OVERHEAD = 128;

  private final long capacity;
  private final AtomicLong total = new AtomicLong();
  private final Set<Account> accounts = ConcurrentHashMap.newKeySet();

  public MemoryBudget(long capacity) {
    this.capacity = capacity;
  }

  /** For a link that this side has dialled, which is of the game's own choosing. */
  public static Account unlimited() {
    return new MemoryBudget(Long.MAX_VALUE).open("");
  }

  public Account open(String host) {
    Account account = new Account(host);
    accounts.add(account);
    return account;
  }

  public long heldBytes() {
    return total.get();
  }

  /** Pausing would not do: unfinished messages that fill the budget would wait for ever. */
  private synchronized void evict() {
    while (total.get() > capacity) {
      Account victim = worstOf(heaviestHost());
      if (victim == null) {
        return;
      }
      victim.close();
      victim.onEviction.accept(
          "the server's links hold over " + capacity + " bytes, and this one is the most to blame");
    }
  }

  private String heaviestHost() {
    Map<String, Long> byHost = new HashMap<>();
    byHost.put("", 0L);
    accounts.forEach(account -> byHost.merge(account.host, account.held.get(), Long::sum));
    return Collections.max(byHost.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** By bytes and by how long they have stood still, so that a live transfer outlasts a stall. */
  private @Nullable Account worstOf(String host) {
    long now = System.nanoTime();
    Account worst = null;
    double most = 0;
    for (Account account : accounts) {
      double blame = (double) account.held.get() * Math.max(1, now - account.movedAt);
      if (account.host.equals(host) && blame > most) {
        most = blame;
        worst = account;
      }
    }
    return worst;
  }

  /** One link's share. */
  public final class Account {
    private final String host;
    private final AtomicLong held = new AtomicLong();
    private volatile long movedAt;
    private volatile Consumer<String> onEviction = reason -> {};
    private boolean closed;

    private Account(String host) {
      this.host = host;
    }

    /** The action must free all that the link holds, and must not block. */
    public void onEviction(Consumer<String> action) {
      onEviction = action;
    }

    /** Counts bytes that the link has taken or, if negative, freed. */
    public void add(long bytes) {
      if (bytes != 0 && book(bytes) > capacity && bytes > 0) {
        evict();
      }
    }

    /** Whether links should read ahead of the world as little as they can. */
    public boolean isTight() {
      return total.get() > capacity / 2;
    }

    public synchronized void close() {
      total.addAndGet(-held.getAndSet(0));
      closed = true;
      accounts.remove(this);
    }

    private synchronized long book(long bytes) {
      if (closed) {
        return 0;
      } else if (held.getAndAdd(bytes) == 0 || bytes < 0) {
        movedAt = System.nanoTime();
      }
      return total.addAndGet(bytes);
    }
  }
}
