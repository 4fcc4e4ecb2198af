package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Makes new objects of a class, so that what they share can be seen. It takes whichever constructor
 * works, and a subclass may make them in another way.
 */
public class Spares {
  /** For objects that no world has made. */
  public static final Spares CONSTRUCTED = new Spares();

  /** Whether a class's objects may share a field's value. Another way of making them may differ. */
  private final Map<Class<?>, Map<Field, Boolean>> findings = new ConcurrentHashMap<>();

  protected Spares() {}

  /** How many values of a field, alike in content, show that each object has its own. */
  protected int enoughIfAlike(Class<?> type) {
    return 2;
  }

  /** Shows one after another, until no more is wanted or can be made. */
  protected void show(Class<?> type, Predicate<Object> wantsMore) {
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

  final boolean mayShare(Object owner, Field field, BiPredicate<Object, Object> areAlike) {
    Class<?> type = owner.getClass();
    Boolean isShared = findingsOf(type).get(field);
    if (isShared == null) {
      Object first = Objects.requireNonNull(ReflectedField.read(field, owner));
      ValueSample sample = new ValueSample(first, enoughIfAlike(type), areAlike);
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
