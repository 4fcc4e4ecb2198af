package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Makes new objects of a class in one way, so that what they share can be seen. */
public abstract class Spares {
  /** By whichever constructor works, for objects that no world has made. */
  public static final Spares CONSTRUCTED =
      new Spares() {
        @Override
        protected void show(Class<?> type, Predicate<Object> wantsMore) {
          showConstructed(type, wantsMore);
        }
      };

  /** Whether a class's objects may share a field's value. Another way of making them may differ. */
  private final Map<Class<?>, Map<Field, Boolean>> findings = new ConcurrentHashMap<>();

  /** Shows one after another, until no more is wanted or can be made. */
  protected abstract void show(Class<?> type, Predicate<Object> wantsMore);

  /** How many values of a field, alike in content, show that each object has its own. */
  protected int enoughIfAlike(Class<?> type) {
    return 2;
  }

  protected static void showConstructed(Class<?> type, Predicate<Object> wantsMore) {
    Instantiator instantiator = Instantiator.ofAnyConstructor(type, 1);
    Object spare = instantiator.tryCreate();
    while (spare != null && wantsMore.test(spare)) {
      spare = instantiator.tryCreate();
    }
  }

  /** To be called when objects come to be made in another way. */
  public final void forget() {
    findings.clear();
  }

  final boolean haveShownOwn(Class<?> type, Field field) {
    return Boolean.FALSE.equals(findingsOf(type).get(field));
  }

  final boolean mayShare(Class<?> type, Field field, ValueSample sample) {
    Boolean isShared = findingsOf(type).get(field);
    if (isShared == null) {
      show(type, spare -> type.isInstance(spare) && sample.add(ReflectedField.read(field, spare)));
      isShared = !sample.showsOwnValues();
      findingsOf(type).put(field, isShared);
    }
    return isShared;
  }

  private Map<Field, Boolean> findingsOf(Class<?> type) {
    return findings.computeIfAbsent(type, key -> new ConcurrentHashMap<>());
  }
}
