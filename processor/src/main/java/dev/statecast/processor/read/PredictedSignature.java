package dev.statecast.processor.read;

import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.shape.AdaptedValue;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.EnumValue;
import dev.statecast.processor.shape.RecordValue;
import dev.statecast.processor.shape.ReferenceValue;
import dev.statecast.processor.shape.ReflectedValue;
import dev.statecast.processor.shape.StructValue;
import dev.statecast.processor.shape.SubclassValue;
import dev.statecast.processor.shape.UnionValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Checks that a predicted method is one that a simulation can run and find an input for. */
final class PredictedSignature {
  /** The values that a simulation can tell apart by their class. */
  private static final Set<Class<?>> INPUTS =
      Set.of(
          RecordValue.class,
          EnumValue.class,
          StructValue.class,
          SubclassValue.class,
          ReflectedValue.class,
          UnionValue.class);

  private final Mirrors mirrors;
  private final TypeElement owner;
  private final ExecutableElement method;

  PredictedSignature(Mirrors mirrors, TypeElement owner, ExecutableElement method) {
    this.mirrors = mirrors;
    this.owner = owner;
    this.method = method;
  }

  /** Throws at the first mistake, short of those in the input's type. */
  void check() {
    // First, or the class would wait for another processor to generate Step.
    if (mirrors.findNear(owner, Api.STEP) == null) {
      throw new Mistake(Problem.MISSING_PREDICTION, method.getSimpleName());
    } else if (Mark.RPC.isOn(method)) {
      throw new Mistake(Problem.PREDICTED_RPC, method);
    } else if (Mirrors.is(method, Modifier.STATIC)) {
      throw new Mistake(Problem.STATIC_PREDICTED, method);
    } else if (!method.getTypeParameters().isEmpty()) {
      throw new Mistake(Problem.GENERIC_RPC, method);
    } else if (method.getReturnType().getKind() != TypeKind.VOID) {
      throw new Mistake(Problem.PREDICTED_RESULT, method);
    }
    List<? extends VariableElement> parameters = method.getParameters();
    parameters.forEach(parameter -> Mirrors.requireResolved(parameter.asType()));
    if (parameters.isEmpty() || !isStep(parameters.get(parameters.size() - 1).asType())) {
      throw new Mistake(Problem.NO_STEP, method);
    } else if (parameters.size() > 2) {
      throw new Mistake(Problem.TOO_MANY_INPUTS, method, parameters.size() - 1);
    }
  }

  ValueShape input(TypeMirror type, ShapeReader shapes) {
    if (type.getKind().isPrimitive()) {
      throw invalid(type, "is a primitive. Put it in a record");
    } else if (type.getKind() == TypeKind.ARRAY) {
      throw invalid(type, "is an array. Put it in a record");
    } else if (type.getKind() != TypeKind.DECLARED || Mirrors.isGeneric(Mirrors.element(type))) {
      throw invalid(type, "is generic. Put a known type in a record that has no type parameters");
    } else if (Mirrors.name((DeclaredType) type).equals(Api.CONNECTION.canonicalName())) {
      throw invalid(type, "cannot travel. Remove it: the input comes from the actor's owner");
    } else if (ActorClasses.isActor(Mirrors.element(type))) {
      throw invalid(type, "is an actor. Put the reference in a record");
    }
    ValueShape shape = shapes.read(method, type);
    if (shape instanceof AdaptedValue) {
      throw invalid(type, "travels through an adapter. Put it in a record");
    } else if (shape instanceof ReferenceValue) {
      shapes.forgetOpenReferences(method);
      throw invalid(type, "could only be an actor. Seal it, or put the reference in a record");
    } else if (!INPUTS.contains(shape.getClass())) {
      throw invalid(type, "is none of these. Put it in a record");
    }
    return shape;
  }

  private Mistake invalid(TypeMirror type, String why) {
    return new Mistake(Problem.INVALID_INPUT, method, type, why);
  }

  private static boolean isStep(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && Mirrors.name((DeclaredType) type).equals(Api.STEP.canonicalName());
  }
}
