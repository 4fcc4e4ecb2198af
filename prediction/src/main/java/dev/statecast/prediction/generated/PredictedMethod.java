package dev.statecast.prediction.generated;

import dev.statecast.generated.NumberedMethod;
import dev.statecast.generated.Shape;
import dev.statecast.prediction.Step;
import dev.statecast.prediction.internal.StepMethod;

/** What generated code knows of one {@code @Predicted} method. Do not implement this. */
public interface PredictedMethod extends NumberedMethod {
  /**
   * Calls a method that takes no input.
   *
   * @param <A> the marked class
   */
  interface Body<A> {
    void run(A actor, Step step) throws Throwable;
  }

  /**
   * Calls a method that takes an input.
   *
   * @param <A> the marked class
   * @param <I> the input's type
   */
  interface InputBody<A, I> {
    void run(A actor, I input, Step step) throws Throwable;
  }

  /** The method of this name in the descriptions, which takes no input. */
  static <A> PredictedMethod of(
      Class<? super A> actorClass, String name, Body<A> body, String... descriptions) {
    InputBody<A, Object> withInput = (actor, none, step) -> body.run(actor, step);
    return new StepMethod(actorClass, name, null, null, withInput, descriptions);
  }

  /** The method of this name in the descriptions, whose one member is the input. */
  static <A, I> PredictedMethod of(
      Class<? super A> actorClass,
      String name,
      Class<? super I> inputClass,
      Shape<I> shape,
      InputBody<A, I> body,
      String... descriptions) {
    return new StepMethod(actorClass, name, inputClass, shape, body, descriptions);
  }
}
