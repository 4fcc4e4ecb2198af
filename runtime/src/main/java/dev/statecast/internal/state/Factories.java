package dev.statecast.internal.state;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the objects of replicas: by the game's factory for the class, else by its constructor. */
public final class Factories {
  private record Factory(Class<?> type, Supplier<?> obtain, Consumer<Object> free) {}

  private final Environment env;
  private final Actors actors;
  private final @Nullable Factory[] byClass;

  public Factories(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
    byClass = new Factory[env.schema.classes.size()];
  }

  public <T> void set(Class<T> type, Supplier<? extends T> obtain, Consumer<? super T> free) {
    Objects.requireNonNull(obtain, "obtain");
    Objects.requireNonNull(free, "free");
    byClass[env.schema.require(type).index] =
        new Factory(type, obtain, replica -> free.accept(type.cast(replica)));
  }

  /** A new object that is not in the world, or an exception that says why there is none. */
  public Object create(ClassModel model) {
    Factory factory = byClass[model.index];
    Object actor = factory == null ? model.layer.create() : factory.obtain().get();
    if (actor == null) {
      String hint = "it has no constructor that can be used; call world.factory for ";
      throw new IllegalArgumentException(
          factory == null ? hint + model.type.getName() : "its factory returned null");
    } else if (factory != null && actors.recordOf(actor) != null) {
      throw new IllegalArgumentException(
          "its factory returned an object that is still in the world");
    }
    return actor;
  }

  public boolean has(ClassModel model) {
    return byClass[model.index] != null;
  }

  /** Null if the object could not be made, which is reported. */
  public @Nullable Object create(ActorRecord record) {
    try {
      return create(record.model());
    } catch (Throwable thrown) {
      env.failures.add(record.source(), "cannot make the replica of " + record, thrown);
      return null;
    }
  }

  /** Hands an object back to its class's factory, if it has one. */
  public void free(ClassModel model, Object actor) {
    Factory factory = byClass[model.index];
    // One that was made before this factory was set may be of another subclass.
    if (factory != null && factory.type().isInstance(actor)) {
      factory.free().accept(actor);
    }
  }

  public void free(ActorRecord record) {
    try {
      free(record.model(), record.actor());
    } catch (Throwable thrown) {
      env.failures.add("the factory failed to take back " + record, thrown);
    }
  }
}
