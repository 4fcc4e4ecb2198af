package dev.statecast.prediction.internal;

import dev.statecast.generated.Shape;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.prediction.generated.PredictedMethod;
import org.jspecify.annotations.Nullable;

/** A {@code @Predicted} method, and the code that calls it. It is numbered among the RPCs. */
public final class StepMethod extends CallSource implements PredictedMethod {
  /** Both are null if it takes no input. */
  public final @Nullable Class<?> inputClass;

  final @Nullable Shape<Object> shape;
  final InputBody<Object, Object> body;

  @SuppressWarnings("unchecked") // It is only given actors and inputs of these classes.
  public StepMethod(
      Class<?> actorClass,
      String name,
      @Nullable Class<?> inputClass,
      @Nullable Shape<?> shape,
      InputBody<?, ?> body,
      String[] descriptions) {
    super(Declaration.Kind.RPC, actorClass, name, descriptions);
    this.inputClass = inputClass;
    this.shape = (Shape<Object>) shape;
    this.body = (InputBody<Object, Object>) body;
  }

  public boolean takesInput() {
    return inputClass != null;
  }
}
