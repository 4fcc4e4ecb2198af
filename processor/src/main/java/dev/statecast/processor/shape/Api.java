package dev.statecast.processor.shape;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.statecast.processor.code.Code;
import java.util.stream.Collectors;

/** The runtime's types by name, since they are not on a user's processor path. */
public final class Api {
  private static final String ROOT = "dev.statecast";
  private static final String SPI = "dev.statecast.spi";
  private static final String GENERATED = "dev.statecast.generated";
  private static final String PREDICTION = "dev.statecast.prediction";

  /** The runtime's {@code GeneratedCode.VERSION} that this processor writes for. */
  public static final int CODE_VERSION = 6;

  public static final ClassName CHANNEL_DATA = ClassName.get(ROOT, "ChannelData");
  public static final ClassName CONNECTION = ClassName.get(ROOT, "Connection");
  public static final ClassName NET_ID_ALLOCATOR = ClassName.get(ROOT, "NetIdAllocator");
  public static final ClassName REFERENCES = ClassName.get(ROOT, "References");
  public static final ClassName REPLICATOR = ClassName.get(ROOT, "Replicator");
  public static final ClassName STATE = ClassName.get(ROOT, "State");
  public static final ClassName WORLD = ClassName.get(ROOT, "World");
  public static final ClassName WORLD_SCHEMA = ClassName.get(ROOT, "WorldSchema");
  public static final ClassName ENUM_SHAPE = ClassName.get(GENERATED, "EnumShape");
  public static final ClassName EVENT_TYPE = ClassName.get(GENERATED, "EventType");
  public static final ClassName FIELDS = ClassName.get(GENERATED, "Fields");
  public static final ClassName FINAL_FIELD = ClassName.get(GENERATED, "FinalField");
  public static final ClassName GENERATED_CODE = ClassName.get(GENERATED, "GeneratedCode");
  public static final ClassName MEMBER_HANDLES = ClassName.get(GENERATED, "MemberHandles");
  public static final ClassName REFLECTED_MEMBERS = ClassName.get(GENERATED, "ReflectedMembers");
  public static final ClassName NUMBERED_METHOD = ClassName.get(GENERATED, "NumberedMethod");
  public static final ClassName PROCEDURE = ClassName.get(GENERATED, "Procedure");
  public static final ClassName SHAPE = ClassName.get(GENERATED, "Shape");
  public static final ClassName SHAPES = ClassName.get(GENERATED, "Shapes");
  public static final ClassName STRUCT = ClassName.get(GENERATED, "Struct");
  public static final ClassName STRUCT_CLASS = ClassName.get(GENERATED, "StructClass");
  public static final ClassName VECTOR_DIFF = ClassName.get(GENERATED, "VectorDiff");
  public static final ClassName TABLE = ClassName.get(SPI, "Table");
  public static final ClassName STEP = ClassName.get(PREDICTION, "Step");
  public static final ClassName PREDICTED_METHOD =
      ClassName.get(PREDICTION + ".generated", "PredictedMethod");

  private Api() {}

  /**
   * A call of a method of {@code Shapes}, up to its arguments. Its type argument is spelled out,
   * since javac is slow to infer one.
   */
  public static Code shapes(TypeName type, String method) {
    return Code.of("$T.<$T>$L", SHAPES, type, method);
  }

  public static TypeName erasure(TypeName type) {
    if (type instanceof ParameterizedTypeName generic) {
      return generic.rawType();
    }
    return type instanceof ArrayTypeName array
        ? ArrayTypeName.of(erasure(array.componentType()))
        : type;
  }

  /** A type's name for use inside another name: {@code Item[]} gives {@code ItemArray}. */
  public static String stem(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return stem(array.componentType()) + "Array";
    } else if (type instanceof ParameterizedTypeName generic) {
      return generic.typeArguments().stream().map(Api::stem).collect(Collectors.joining())
          + generic.rawType().simpleName();
    } else if (type instanceof WildcardTypeName wildcard) {
      return stem(wildcard.upperBounds().get(0));
    } else if (type instanceof ClassName named) {
      return named.simpleName();
    }
    return type.isPrimitive() ? stem(type.box()) : "";
  }
}
