package dev.statecast.inspector;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * A thread for each request. The JDK's server reads a request on that thread, and its only time
 * limit is a property of the whole JVM. So a thread is interrupted, which closes its connection,
 * when its time is up or its place is needed.
 */
final class Workers implements Executor {
  static final int MAX_REQUESTS = 16;

  private final Duration timeLimit;

  /** Oldest first, each with whether it has shown the token. */
  private final Map<Thread, Boolean> running = new LinkedHashMap<>();

  Workers(Duration timeLimit) {
    this.timeLimit = timeLimit;
  }

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "statecast-inspector");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public synchronized void execute(Runnable request) {
    if (running.size() == MAX_REQUESTS) {
      Thread oldest =
          running.keySet().stream()
              .filter(thread -> Boolean.FALSE.equals(running.get(thread)))
              .findFirst()
              .orElseThrow(RejectedExecutionException::new);
      running.remove(oldest);
      oldest.interrupt();
    }
    Thread thread = daemon(() -> serve(request));
    thread.start();
    running.put(thread, false);
  }

  /** Lets the calling thread's request keep its place. */
  synchronized void admit() {
    running.replace(Thread.currentThread(), true);
  }

  synchronized void close() {
    running.keySet().forEach(Thread::interrupt);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An interrupt cannot fail.
  private void serve(Runnable request) {
    Thread thread = Thread.currentThread();
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    done.completeOnTimeout(false, timeLimit.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(
            inTime -> {
              if (!inTime) {
                thread.interrupt();
              }
            });
    try {
      request.run();
    } finally {
      done.complete(true);
      synchronized (this) {
        running.remove(thread);
      }
    }
  }
}
