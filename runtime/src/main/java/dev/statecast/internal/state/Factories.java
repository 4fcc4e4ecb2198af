package dev.statecast.internal.state;

import dev.statecast.internal.construct.Dependencies;
import dev.statecast.internal.construct.Spares;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the objects of replicas: by the game's factory for the class, else by its constructor. */
public final class Factories {
  private record Factory(Class<?> type, Supplier<?> obtain, Consumer<Object> free) {}

  private final Environment env;
  private final Actors actors;
  private final Spares spares;
  private final @Nullable Factory[] byClass;
  private final @Nullable Blueprint[] blueprints;
  private final Set<ClassModel> stoodInFor = new HashSet<>();
  private @Nullable ArgumentActors arguments;

  public Factories(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
    byClass = new Factory[env.schema.classes.size()];
    blueprints = new Blueprint[byClass.length];
    spares = new SpareActors(env.schema, this);
    env.context.spares = spares;
  }

  public <T> void set(Class<T> type, Supplier<? extends T> obtain, Consumer<? super T> free) {
    Objects.requireNonNull(obtain, "obtain");
    Objects.requireNonNull(free, "free");
    byClass[env.schema.require(type).index] =
        new Factory(type, obtain, replica -> free.accept(type.cast(replica)));
    spares.forget();
  }

  /** Whether {@link #create} has any use for an actor's values, or makes objects of others. */
  public boolean needsValues(ClassModel model) {
    Blueprint blueprint = blueprint(model);
    return blueprint.makesComponents() || (!has(model) && blueprint.instantiator.takesValues());
  }

  /** Whether the object may have been made by its holder's constructor. */
  public boolean makesComponents(ClassModel holder) {
    return blueprint(holder).makesComponents();
  }

  /**
   * The order in which to make objects: each after the actors that its constructor takes, and after
   * a holder whose constructor may make it.
   *
   * @param byNetId null for an actor that is not among them
   */
  @SuppressWarnings("unchecked") // A parent is one of the same actors.
  public <T extends Unmade> List<T> inOrder(List<T> all, IntFunction<@Nullable T> byNetId) {
    return Dependencies.inOrder(
        all,
        each -> {
          List<T> needed = new ArrayList<>();
          Unmade parent = each.parent();
          if (parent != null && makesComponents(parent.model())) {
            needed.add((T) parent);
          }
          if (!has(each.model())) {
            blueprint(each.model())
                .forEachActorTaken(
                    each,
                    target ->
                        Optional.ofNullable(byNetId.apply(target.netId)).ifPresent(needed::add));
          }
          return needed;
        });
  }

  /** A new object that is not in the world, or an exception that says why there is none. */
  public Object create(Unmade actor) {
    ClassModel model = actor.model();
    if (has(model)) {
      return create(model);
    }
    Unmade parent = actor.parent();
    Object holder = parent == null ? null : parent.actor();
    if (parent != null && holder != null) {
      Object made = blueprint(parent.model()).componentOf(holder, parent, actor.netId(), spares);
      if (made != null
          && made.getClass() == model.type
          && actors.recordOf(made) == null
          && !(blueprint(parent.model()).instantiator.takesPlaceholders()
              && blueprint(model).hasOtherFinalArguments(made, actor))) {
        return made;
      }
    }
    blueprint(model)
        .forEachActorTaken(actor, target -> protect(actor.context().handles.resolve(target)));
    return blueprint(model).create(actor);
  }

  private void protect(@Nullable Object argument) {
    if (argument != null) {
      arguments = arguments != null ? arguments : new ArgumentActors(env);
      arguments.protect(argument);
    }
  }

  /** Ends a series of {@link #create(Unmade)}: the actors that were passed are as they were. */
  public void undoSideEffects() {
    ArgumentActors given = arguments;
    arguments = null;
    if (given != null) {
      given.restore();
    }
  }

  /** As {@link #create(Unmade)}, with none of the actor's values. */
  public Object create(ClassModel model) {
    Factory factory = factoryOf(model);
    if (factory == null) {
      return blueprint(model).create(null);
    }
    Object actor = factory.obtain().get();
    if (actor == null) {
      throw new IllegalArgumentException("its factory returned null");
    } else if (actors.recordOf(actor) != null) {
      throw new IllegalArgumentException(
          "its factory returned an object that is still in the world");
    } else if (!model.type.isInstance(actor) && stoodInFor.add(model)) {
      env.warnings.add(
          model.type.getName()
              + " is made by the factory of "
              + factory.type().getName()
              + ", which has needsFactory; call world.factory for it too, or mark it"
              + " @ReplicatedAsParent");
    }
    return actor;
  }

  /** An object that shows its initializers' values and is no actor; null if none can be made. */
  public @Nullable Object prototype(ClassModel model) {
    return blueprint(model).instantiator.tryCreate();
  }

  private Blueprint blueprint(ClassModel model) {
    Blueprint blueprint = blueprints[model.index];
    if (blueprint == null) {
      blueprint = new Blueprint(model, env.warnings::add);
      blueprints[model.index] = blueprint;
    }
    return blueprint;
  }

  public boolean has(ClassModel model) {
    return factoryOf(model) != null;
  }

  private @Nullable Factory factoryOf(ClassModel model) {
    Factory own = byClass[model.index];
    return own == null && model.inheritsFactory
        ? factoryOf(Objects.requireNonNull(model.parent))
        : own;
  }

  /** Hands an object back to its class's factory, if it has one. */
  public void free(ClassModel model, Object actor) {
    Factory factory = factoryOf(model);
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
