package dev.statecast.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Call;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/** Code that uses a marked class's members: by name where it may, and else through a helper. */
final class Members {
  private final MarkedClass marked;
  private final ClassName source;
  private final PrivateAccess mode;
  private final String self;
  private final Names names = new Names();
  private final Map<Object, FieldSpec> handles = new LinkedHashMap<>();
  private final Map<Object, MethodSpec> helpers = new LinkedHashMap<>();
  private final Map<String, MethodSpec> support = new TreeMap<>();

  /** {@code self} is the variable that holds the actor or the struct. */
  Members(MarkedClass marked, PrivateAccess mode, String self) {
    this.marked = marked;
    this.source = marked.summary().source();
    this.mode = mode;
    this.self = self;
  }

  void declareIn(TypeSpec.Builder type) {
    type.addFields(handles.values()).addMethods(helpers.values()).addMethods(support.values());
  }

  /** An expression for a property's value. */
  CodeBlock get(Property property) {
    if (property.access() instanceof Access.ByMethods methods) {
      return call(methods.getter(), property.shape().type(), List.of(), List.of());
    }
    if (!(property.access() instanceof Access.ByField field)) {
      return CodeBlock.of("$N.get($L)", finalField(property), self);
    } else if (field.visible()) {
      return CodeBlock.of("$L.$L", self, property.name());
    }
    return CodeBlock.of(
        "$N($L)",
        helpers.computeIfAbsent("get " + property.name(), key -> fieldGetter(property, field)),
        self);
  }

  /** A statement's expression that copies a property out of the variable {@code from}. */
  CodeBlock write(Property property, CodeBlock index, ShapeScope scope) {
    ValueShape shape = property.shape();
    if (property.access() instanceof Access.ByMethods methods) {
      // A setter is given a new value, so that it can tell the old from the new.
      return call(
          methods.setter(),
          TypeName.VOID,
          List.of(shape.type()),
          List.of(shape.load("from", index, scope)));
    }
    if (!(property.access() instanceof Access.ByField field) || field.isFinal()) {
      return CodeBlock.of(
          "from.$L($L, $L, $L,$W$L, $N)",
          shape.updatesInPlace() ? "update" : "replace",
          index,
          shape.shape(scope),
          get(property),
          self,
          finalField(property));
    }
    CodeBlock value =
        shape.reusesCurrent()
            ? CodeBlock.of("from.get($L, $L, $L)", index, shape.shape(scope), get(property))
            : shape.load("from", index, scope);
    if (field.visible()) {
      return CodeBlock.of("$L.$L = $L", self, property.name(), value);
    }
    return CodeBlock.of(
        "$N($L, $L)",
        helpers.computeIfAbsent("set " + property.name(), key -> fieldSetter(property, field)),
        self,
        value);
  }

  /** Adds what the runtime needs to make the class's objects. */
  void declareConstruction(
      TypeSpec.Builder type, Function<Property, CodeBlock> indexes, ShapeScope scope) {
    if (marked.warnings().contains("exports")) {
      type.addStaticBlock(
          CodeBlock.of("$T.openWith(member -> member.setAccessible(true));\n", Api.GENERATED_CODE));
    }
    if (!marked.constructors().isEmpty()) {
      type.addMethod(
          Code.override("constructors")
              .returns(ParameterizedTypeName.get(List.class, String.class))
              .addStatement(
                  "return $T.of($L)",
                  List.class,
                  marked.constructors().stream()
                      .map(each -> CodeBlock.of("$S", each))
                      .collect(CodeBlock.joining(",$W")))
              .build());
    }
    CodeBlock.Builder cases = CodeBlock.builder();
    for (Property property : marked.properties()) {
      if (!property.shape().type().isPrimitive()) {
        cases.addStatement("case $L -> $L", indexes.apply(property), property.shape().shape(scope));
      }
    }
    // A subclass in another module may take any of a layer's properties.
    if (!cases.isEmpty() && !(marked.summary().isStruct() && marked.constructors().isEmpty())) {
      type.addMethod(
          Code.override("shape")
              .returns(
                  ParameterizedTypeName.get(Api.SHAPE, WildcardTypeName.subtypeOf(Object.class)))
              .addParameter(int.class, "property")
              .addCode("return switch (property) {\n$>$Ldefault -> null;\n$<};\n", cases.build())
              .build());
    }
  }

  private FieldSpec finalField(Property property) {
    boolean isOuter = property.access() instanceof Access.Outer;
    return handles.computeIfAbsent(
        "final " + property.name(),
        key ->
            FieldSpec.builder(
                    Api.FINAL_FIELD,
                    names.claim(Words.constant(property.name()), "_HANDLE"),
                    Modifier.PRIVATE,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .initializer(
                    isOuter
                        ? CodeBlock.of("$T.outerOf($T.class)", Api.FINAL_FIELD, source)
                        : CodeBlock.of(
                            "$T.of($T.class, $S)", Api.FINAL_FIELD, source, property.name()))
                .build());
  }

  /** An expression that calls a method with arguments of the given types. */
  CodeBlock call(Call method, TypeName returns, List<TypeName> types, List<CodeBlock> arguments) {
    if (method.visible() && !method.throwsChecked()) {
      return CodeBlock.of("$L.$L($L)", self, method.name(), CodeBlock.join(arguments, ",$W"));
    }
    MethodSpec helper =
        helpers.computeIfAbsent(
            List.of(method, returns, types), key -> caller(method, returns, types));
    return CodeBlock.of("$N($L)", helper, afterSelf(arguments));
  }

  private MethodSpec caller(Call method, TypeName returns, List<TypeName> types) {
    MethodSpec.Builder helper = onSelf("call", method.name()).returns(returns);
    List<CodeBlock> arguments = new ArrayList<>();
    for (TypeName type : types) {
      String name = types.size() == 1 ? "argument" : "argument" + (arguments.size() + 1);
      helper.addParameter(type, name);
      // Method.invoke would spread an array over its own variable arguments.
      arguments.add(
          type instanceof ArrayTypeName && !method.visible()
              ? CodeBlock.of("($T) $L", Object.class, name)
              : CodeBlock.of("$L", name));
    }
    boolean returnsValue = !returns.equals(TypeName.VOID);
    CodeBlock call =
        CodeBlock.of("$L.$L($L)", self, method.name(), CodeBlock.join(arguments, ",$W"));
    if (!method.visible()) {
      FieldSpec handle = handle(method, method.name(), () -> mode.method(source, method));
      call = CodeBlock.of("$N.invoke($L)", handle, afterSelf(arguments));
      call = returnsValue ? cast(helper, returns, call) : call;
    }
    return guarded(
        helper, returnsValue ? CodeBlock.of("return $L", call) : call, !method.visible());
  }

  private CodeBlock afterSelf(List<CodeBlock> arguments) {
    CodeBlock.Builder all = CodeBlock.builder().add("$L", self);
    arguments.forEach(argument -> all.add(",$W$L", argument));
    return all.build();
  }

  private MethodSpec fieldGetter(Property property, Access.ByField field) {
    TypeName type = property.shape().type();
    MethodSpec.Builder helper = onSelf("get", property.name()).returns(type);
    String typed = reflectedAs(type);
    CodeBlock value = CodeBlock.of("$N.get$L($L)", fieldHandle(property, field), typed, self);
    return fieldAccess(
        helper, CodeBlock.of("return $L", typed.isEmpty() ? cast(helper, type, value) : value));
  }

  private MethodSpec fieldSetter(Property property, Access.ByField field) {
    TypeName type = property.shape().type();
    MethodSpec.Builder helper = onSelf("set", property.name()).addParameter(type, "newValue");
    return fieldAccess(
        helper,
        CodeBlock.of(
            "$N.set$L($L, newValue)", fieldHandle(property, field), reflectedAs(type), self));
  }

  /** The end of the name of the methods of {@code Field} that do not box. */
  private String reflectedAs(TypeName type) {
    return mode == PrivateAccess.FIELD && type.isPrimitive()
        ? Words.capitalize(type.toString())
        : "";
  }

  private MethodSpec fieldAccess(MethodSpec.Builder helper, CodeBlock statement) {
    if (mode == PrivateAccess.HANDLE) {
      return helper.addStatement(statement).build();
    }
    return helper
        .beginControlFlow("try")
        .addStatement(statement)
        .nextControlFlow("catch ($T e)", IllegalAccessException.class)
        .addStatement("throw new $T(e)", IllegalStateException.class)
        .endControlFlow()
        .build();
  }

  private static CodeBlock cast(MethodSpec.Builder helper, TypeName type, CodeBlock value) {
    if (!Api.erasure(type).equals(type)) {
      helper.addAnnotation(Code.suppress(List.of("unchecked")));
    }
    return CodeBlock.of("($T) $L", type, value);
  }

  private MethodSpec.Builder onSelf(String verb, String member) {
    return Code.helper(names.claim(verb + Words.capitalize(member)))
        .addParameter(marked.type(), self);
  }

  private FieldSpec fieldHandle(Property property, Access.ByField field) {
    return handle(
        property.name(),
        property.name(),
        () ->
            mode.field(
                PrivateAccess.owner(source, field.depth()), property.name(), field.erasure()));
  }

  private FieldSpec handle(Object member, String name, Supplier<PrivateAccess.Lookup> find) {
    return handles.computeIfAbsent(
        member,
        key -> {
          PrivateAccess.Lookup lookup = find.get();
          support.put(lookup.finder().name(), lookup.finder());
          return FieldSpec.builder(
                  lookup.finder().returnType(),
                  names.claim(Words.constant(name), "_HANDLE"),
                  Modifier.PRIVATE,
                  Modifier.STATIC,
                  Modifier.FINAL)
              .initializer("$N($L)", lookup.finder(), lookup.arguments())
              .build();
        });
  }

  /** Passes on what the game's code throws, wrapping only a checked exception. */
  private MethodSpec guarded(
      MethodSpec.Builder helper, CodeBlock statement, boolean throughHandle) {
    support.computeIfAbsent("unchecked", key -> unchecked());
    helper.beginControlFlow("try").addStatement(statement);
    if (throughHandle && mode == PrivateAccess.FIELD) {
      helper
          .nextControlFlow(
              "catch ($T e)", ClassName.get("java.lang.reflect", "InvocationTargetException"))
          .addStatement("throw unchecked(e.getCause())");
    }
    return helper
        .nextControlFlow("catch ($T e)", Throwable.class)
        .addStatement("throw unchecked(e)")
        .endControlFlow()
        .build();
  }

  private static MethodSpec unchecked() {
    return Code.helper("unchecked")
        .returns(RuntimeException.class)
        .addParameter(Throwable.class, "thrown")
        .beginControlFlow("if (thrown instanceof $T error)", Error.class)
        .addStatement("throw error")
        .endControlFlow()
        .addStatement(
            "return thrown instanceof $1T same ? same : new $1T(thrown)", RuntimeException.class)
        .build();
  }
}
