package dev.statecast.internal.model;

import dev.statecast.annotations.Replicated;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Fingerprint;
import dev.statecast.internal.value.ClassNumbers;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A schema's classes, by number, name and Java class. */
public final class SchemaModel {
  public final String name;

  /** Whether a lock file gave the numbers, so that they hold across versions. */
  public final boolean locked;

  public final Description description;

  /**
   * The description with what saves and codecs need and peers are not told: each class's Java
   * class, and as the constants of each {@code Class} type the classes within its bound.
   */
  public final Description detailed;

  /** A hash of the description; peers with the same one need not compare schemas. */
  public final byte[] fingerprint;

  /** In the order of their numbers. */
  public final List<ClassModel> classes;

  public final CallTable calls;

  /** See {@link SecretOuters}. */
  public final Set<String> secretOuters;

  private final @Nullable ClassModel[] byNumber;
  private final Map<String, ClassModel> byName = new HashMap<>();
  private final Map<Class<?>, ClassModel> byType = new ConcurrentHashMap<>();

  private final ClassNumbers numbers;
  private final Layouts layouts;
  private final Map<CallSource, Layout> callLayouts = new HashMap<>();

  public SchemaModel(
      String name, boolean locked, List<LayerSource> layers, CallTable calls, Listing listing) {
    this.name = name;
    this.calls = calls;
    this.locked = locked;
    List<LayerSource> sources = new ArrayList<>(layers);
    sources.sort(Comparator.comparingInt(LayerSource::number));
    description = join(sources, calls, listing);
    Map<Integer, Class<?>> types = new HashMap<>();
    sources.forEach(source -> types.put(source.number(), source.type()));
    Description withChoices = DetailedDescription.of(description, types, listing);
    detailed = withChoices;
    fingerprint =
        Fingerprint.of(
            description, type -> withChoices.require(type.kind(), type.name()).members());
    secretOuters = SecretOuters.in(description, types);
    ClassNumbers numbered = new ClassNumbers(name, types);
    numbers = numbered;
    layouts = new Layouts(detailed, () -> numbered);
    for (CallSource call : calls.sources()) {
      if (namesClasses(call.description)) {
        callLayouts.put(call, layouts.of(call.declaration));
      }
    }

    byNumber = new ClassModel[sources.isEmpty() ? 0 : sources.get(sources.size() - 1).number() + 1];
    Map<String, Integer> indexes = new HashMap<>();
    List<Declaration> declarations = description.numbered(Declaration.Kind.CLASS);
    declarations.forEach(each -> indexes.put(each.name(), indexes.size()));
    List<ClassModel> all = new ArrayList<>();
    declarations.forEach(each -> all.add(build(each.name(), sources, indexes)));
    classes = List.copyOf(all);
  }

  public @Nullable ClassModel byNumber(int number) {
    return number >= 0 && number < byNumber.length ? byNumber[number] : null;
  }

  public @Nullable ClassModel byName(String className) {
    return byName.get(className);
  }

  /** The layout of an event's or an RPC's values in this schema. */
  public Layout layoutOf(CallSource call) {
    return callLayouts.getOrDefault(call, call.layout);
  }

  /** The class as which instances of a Java class replicate, or an exception that says why not. */
  public ClassModel require(Class<?> type) {
    ClassModel known = byType.get(type);
    if (known != null) {
      return known;
    }
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      ClassModel ancestor = byType.get(each);
      if (ancestor != null) {
        byType.put(type, ancestor);
        return ancestor;
      } else if (each.getDeclaredAnnotation(Replicated.class) != null) {
        String problem = each.getName() + " is @Replicated but not in " + name + "Schema";
        throw new IllegalArgumentException(
            problem + "; rebuild the project, or add the class's module to the schema");
      }
    }
    throw new IllegalArgumentException(
        type.getName() + " is not @Replicated, and has no superclass that is");
  }

  private ClassModel build(
      String className, List<LayerSource> sources, Map<String, Integer> indexes) {
    ClassModel model = byName.get(className);
    if (model == null) {
      Declaration declaration = description.require(Declaration.Kind.CLASS, className);
      String superclass = declaration.superclass();
      int index = Objects.requireNonNull(indexes.get(className));
      ClassModel parent = superclass == null ? null : build(superclass, sources, indexes);
      LayerSource source = sources.get(index);
      model =
          new ClassModel(
              index, source, declaration, layoutOf(source, declaration), layouts, parent);
      byName.put(className, model);
      byNumber[model.number] = model;
      byType.put(model.type, model);
    }
    return model;
  }

  /** The generated one, unless this schema gives it another name or the classes to choose from. */
  private Layout layoutOf(LayerSource source, Declaration declaration) {
    StateSource state = source.state();
    if (state != null && namesClasses(state.description)) {
      state.schemas.add(numbers);
    } else if (state != null && state.name.equals(declaration.name())) {
      return state.layout;
    }
    return layouts.of(declaration);
  }

  private static boolean namesClasses(Description generated) {
    return generated.declarations().stream().anyMatch(each -> each.classBound() != null);
  }

  private static Description join(List<LayerSource> sources, CallTable calls, Listing listing) {
    List<Declaration> all = calls.declarations(listing);
    for (LayerSource source : sources) {
      StateSource state = source.state();
      if (state == null) {
        all.add(listing.ofBareLayer(source.number()));
        continue;
      }
      for (Declaration each : state.description.declarations()) {
        if (each.kind() != Declaration.Kind.CLASS) {
          all.add(each);
        } else if (each.name().equals(state.name)) {
          all.add(listing.of(each, source.number()));
        }
      }
    }
    return new Description(all);
  }
}
