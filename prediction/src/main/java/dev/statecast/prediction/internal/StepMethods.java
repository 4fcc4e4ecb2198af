package dev.statecast.prediction.internal;

import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The {@code @Predicted} methods of each class of a schema. */
public final class StepMethods {
  private final StepMethod[][] byClass;
  private final boolean[] takesInput;
  private final List<StepMethod> all = new ArrayList<>();

  public StepMethods(SchemaModel schema) {
    for (CallSource source : schema.calls.sources()) {
      if (source instanceof StepMethod method) {
        all.add(method);
      }
    }
    // By name, since peers of two versions may number them in another order.
    all.sort(Comparator.comparing(StepMethod::toString));
    byClass = new StepMethod[schema.classes.size()][];
    takesInput = new boolean[byClass.length];
    for (ClassModel model : schema.classes) {
      byClass[model.index] =
          Arrays.stream(model.views)
              .flatMap(view -> all.stream().filter(method -> method.javaClass == view.layer.type))
              .toArray(StepMethod[]::new);
      takesInput[model.index] = Arrays.stream(of(model)).anyMatch(StepMethod::takesInput);
    }
  }

  /** In the order in which they run: a superclass's first. */
  public StepMethod[] of(ClassModel model) {
    return byClass[model.index];
  }

  /** Those that take an input, by name. */
  public List<StepMethod> withInputs() {
    List<StepMethod> found = new ArrayList<>(all);
    found.removeIf(method -> !method.takesInput());
    return found;
  }

  public boolean takesInput(ClassModel model) {
    return takesInput[model.index];
  }

  /**
   * The input types that a value of this class can be given as, or an exception if there is none.
   */
  List<Class<?>> requireInputTypes(Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    for (StepMethod method : all) {
      if (method.inputClass != null && method.inputClass.isAssignableFrom(type)) {
        found.add(method.inputClass);
      }
    }
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "no @Predicted method takes a "
              + type.getName()
              + "; mark one that has it as its first parameter, and rebuild the project");
    }
    return found;
  }
}
