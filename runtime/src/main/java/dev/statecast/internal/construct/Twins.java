package dev.statecast.internal.construct;

import java.util.function.BiConsumer;

/** Shows two new objects of a class, so that what they share can be seen. */
public interface Twins {
  /** By whichever constructor works. */
  Twins CONSTRUCTED =
      (type, viewer) -> {
        Instantiator instantiator = Instantiator.ofAnyConstructor(type, 1);
        Object first = instantiator.tryCreate();
        Object second = first == null ? null : instantiator.tryCreate();
        if (first != null && second != null) {
          viewer.accept(first, second);
        }
      };

  /** Does not call the viewer if the objects cannot be made. */
  void show(Class<?> type, BiConsumer<Object, Object> viewer);
}
