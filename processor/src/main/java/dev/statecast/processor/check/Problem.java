package dev.statecast.processor.check;

import java.util.Locale;

/** Every error of the processor. A constant's name is its tag, which never changes. */
public enum Problem {
  NOT_A_CLASS(
      "%s is not a plain class. Move the mark to a class; records and enums are values and need none."),
  PRIVATE_CLASS(
      "%s is private or inside a private class, so generated code cannot name it. Remove private from %s."),
  ACTOR_AND_STRUCT(
      "%s would be both an actor and a struct. Keep either @Replicated or @ReplicatedStruct on it and its superclasses."),
  INVALID_NAME("\"%s\" cannot start the name of a class. Give a Java identifier."),
  DUPLICATE_NAME(
      "%s and %s are both called %s in the schema. Rename one with @%s(name = \"...\")."),
  HIDDEN_PACKAGE(
      "The class %s hides the package of the same name, which the generated %s has to spell out. Rename that class."),
  NET_ID_RANGE("The fixed NetId %s is out of range. Give one from 1 to 524287."),
  NET_ID_INHERITED("%s already has a fixed NetId from %s. Remove one of the two."),
  DUPLICATE_NET_ID("%s and %s both have the fixed NetId %s. Give each its own."),
  NO_PARENT(
      "%s cannot travel as its parent. Put @ReplicatedAsParent on a subclass of a marked class, and give that subclass no other mark."),
  PROPERTY_OUTSIDE_CLASS(
      "%s is a property of %s, which has no marked superclass or travels as its parent. Mark the class @Replicated, or remove @ReplicatedProperty: the fields of records and structs need none."),
  STATIC_PROPERTY(
      "%s is static, so it belongs to no actor. Remove static, or move it to a class with a fixed NetId."),
  DUPLICATE_PROPERTY("%s has two properties called %s. Rename one, or leave one out."),
  NO_INHERITED_FIELD("No superclass of %s has a field called \"%s\". %s"),
  TOO_MANY_PROPERTIES(
      "%s has %s properties, and the limit is %s. Move some into a superclass or a struct."),
  TOO_MANY_CLASSES(
      "%s would get a number above %s, the highest that protobuf leaves to a class. Mark the subclasses that no other world needs @ReplicatedAsParent."),
  NOT_A_GETTER(
      "%s is not a getter. Mark a field, or a method that has no parameters and returns the value."),
  NO_SETTER("The getter %s has no setter. Add %s(%s); it may be private."),
  NO_ON_CHANGE("%s has no method called \"%s\". %s"),
  ON_CHANGE_SIGNATURE(
      "No method called %s can be told of a change to %s. Declare it without static, and with no parameter or one of type %s for the previous value."),
  NOT_A_COMPONENT(
      "%s is marked as a component, but a value of type %s holds no actor. Mark the component's class @Replicated, or remove component = true."),
  PRECISION_RANGE(
      "The precision %s is out of range. Give one from 1e-9 to 1e9, or remove it for exact values."),
  NOTHING_TO_ROUND(
      "%s has a precision, but a value of type %s holds no float or double outside the keys of sets and maps. Remove precision."),
  NOT_AN_EVENT("%s cannot be an event. Mark a record that has no type parameters."),
  RPC_OUTSIDE_CLASS(
      "%s is an RPC of %s, which has no marked superclass or travels as its parent. Mark the class @Replicated, or move @Rpc to the method of a marked class."),
  STATIC_RPC(
      "%s is static, so it belongs to no actor. Remove static, or send a @ReplicatedEvent instead."),
  GENERIC_RPC("%s has type parameters, so it does not say what travels. Remove them."),
  OVERLOADED_RPC("%s has two RPCs called %s, and peers know an RPC by its name. Rename one."),
  REPEATED_RPC(
      "%s overrides an RPC of %s, which decides how it is called. Remove @Rpc here: the stub of that class runs the override."),
  RPC_RESULT("%s has a result, but %s. Return void, or %s."),
  RPC_ANYONE(
      "%s has anyone = true, but only the authority calls To.%s. Remove anyone, or send it To.AUTHORITY."),
  MISPLACED_CONNECTION(
      "%s would send a Connection, which cannot travel. To learn the caller, make it the first parameter."),
  TOO_MANY_RPCS(
      "%s has %s RPCs and predicted methods, and the limit is %s. Move some into a superclass or a component."),
  PREDICTED_OUTSIDE_CLASS(
      "%s is a predicted method of %s, which has no marked superclass or travels as its parent. Mark the class @Replicated, or move @Predicted to the method of a marked class."),
  STATIC_PREDICTED(
      "%s is static, so it belongs to no actor. Remove static, or give it to Simulation.onStep instead."),
  PREDICTED_RESULT(
      "%s has a result, which a simulation would throw away. Return void, and keep the result in a property."),
  OVERLOADED_PREDICTED(
      "%s has two marked methods called %s, and peers know a predicted method by its name. Rename one."),
  PREDICTED_RPC(
      "%s would be both an RPC and a predicted method. Keep @Rpc to call it once, or @Predicted to run it in each step; an override needs neither."),
  REPEATED_PREDICTED(
      "%s overrides a predicted method of %s. Remove @Predicted here: each step runs the override already."),
  NO_STEP("%s does not take the step. Make a dev.statecast.prediction.Step its last parameter."),
  TOO_MANY_INPUTS(
      "%s has %s inputs, and a predicted method takes one at most. Put them in a record."),
  INVALID_INPUT(
      "A simulation finds %s by its input's class, which must be a record, an enum, a struct or a sealed type of records and structs. %s %s."),
  MISSING_PREDICTION(
      "The predicted method %s needs Statecast's prediction module. Add dev.statecast:statecast-prediction to the dependencies, and require dev.statecast.prediction in module-info.java if there is one."),
  UNSUPPORTED_TYPE(
      "%s cannot be replicated. %s. Otherwise name an adapter for it in @Schema(adapters = ...), or leave it out: remove @ReplicatedProperty, or make a struct's field transient."),
  UNKNOWN_TYPE(
      "%s does not say which type travels. Replace the type variable, wildcard or raw type with a known type. A property may use a variable whose bound is an actor class or a struct."),
  INACCESSIBLE_TYPE(
      "Generated code in %s cannot reach %s. Make it public, or package-private in that package. Another module must export its package."),
  TYPE_TOO_DEEP(
      "The type nests more than %s levels deep, or grows without end. Flatten it, or make it recur through a record with the same type arguments."),
  UNSORTABLE(
      "A replica could not sort %s, because %s is not Comparable and a comparator does not travel. Make it a field's own type, with the comparator in the initializer; or implement Comparable, or use a LinkedHashSet or a LinkedHashMap."),
  UNION_CASE(
      "The sealed type %s has the case %s, which is neither a record nor a struct. Make it a record, or mark it @ReplicatedStruct."),
  NO_ACTOR_FITS(
      "%s can only travel as a reference to an actor, but no marked class is one. Mark a subclass @Replicated, or mark the type @ReplicatedReference if its actors come from other modules. If it is a value, mark its abstract class @ReplicatedStruct, make it a sealed interface of records, or give it an adapter. If both sides already have its objects, list it in @Schema(assets = ...). To leave it out, remove @ReplicatedProperty, or make a struct's field transient."),
  NOT_A_CLASS_OF_ACTORS(
      "%s cannot be replicated: a Class travels only as one of the schema's classes of actors or of structs. Write Class<? extends T> for a type T that actors have, or for a struct. For kinds of anything else, use an enum or an adapter."),
  UNRESOLVED_TYPE(
      "%s cannot be found. Import it, add its library, or add the processor that generates it."),
  INVALID_ADAPTER("%s cannot be an adapter. %s"),
  INVALID_ASSET("%s cannot be an asset. %s"),
  INVALID_STRUCT("%s cannot be a struct. %s"),
  DUPLICATE_ADAPTER("%s and %s both adapt %s. Keep one."),
  ADAPTER_CHAIN(
      "%s converts to %s, which needs an adapter itself. Convert straight to a replicable type."),
  DUPLICATE_SCHEMA("%s and %s both have @Schema, and a compilation has one schema. Keep one."),
  INVALID_INCLUDE(
      "%s is neither a generated schema nor marked @Replicated or @ReplicatedEvent. Remove it from include."),
  DEFAULT_PACKAGE(
      "%s is in the default package, which a schema in %s cannot see. Move it into a package, or move @Schema out of one."),
  NOT_PROCESSED(
      "%s is marked, but its generated class %s is missing. Compile it with the Statecast processor, in this compilation or in its own module."),
  STALE_BUILD(
      "Generated classes disagree: %s. Rebuild from clean, with the same Statecast version and the same adapters in each module."),
  LATE_CLASS(
      "%s was generated after the schema had been written. Generate it in an earlier round, or in a module of its own."),
  MISSING_RUNTIME(
      "Generated code needs the Statecast runtime. Add dev.statecast:statecast-runtime to the dependencies, and require it in module-info.java if there is one."),
  INVALID_FORMER_NAME(
      "\"%s\" cannot have been the name of %s. Give the earlier name alone, with no class or package."),
  UNKNOWN_FORMER_NAME(
      "%s is said to have been called %s, a name that the lock file does not know. Correct or remove it; if only saves from before the lock have it, compile once with -Astatecast.lockMode=update -Astatecast.acceptBreaking=%s"),
  AMBIGUOUS_LOCK(
      "The lock file does not say whether its %s is %s. Add source= and that class's name to its line."),
  INVALID_LOCK("The lock file %s cannot be read: %s."),
  STALE_LOCK("The lock file %s %s. To update it, compile once with -Astatecast.lockMode=update%s"),
  BREAKING_CHANGE(
      "%s. That is a breaking change. Undo it, or accept it by compiling once with -Astatecast.lockMode=update -Astatecast.acceptBreaking=%s"),
  INVALID_OPTION("-A%s=%s is not understood. Give one of: %s."),
  NO_TYPESCRIPT_FOLDER(
      "-Astatecast.typescript=%s names no folder. Give the one that the TypeScript is to go in."),
  FOREIGN_FILE(
      "%s was not generated by Statecast, so it is not overwritten. Rename it, or give -Astatecast.typescript another folder."),
  SHARED_TYPESCRIPT_FILE(
      "%s is the client of %s, so this compilation's %s does not overwrite it. Give -Astatecast.typescript only to the compilation whose schema the client plays on; in Maven that is the execution default-compile. If that is this one, delete the file."),
  CANNOT_WRITE("%s cannot be written: %s. Check the output folder, and rebuild from clean."),
  INTERNAL_ERROR("The Statecast processor failed. Please report this as a bug, with the trace: %s");

  private final String template;

  Problem(String template) {
    this.template = template;
  }

  /** The start of the message, such as {@code [StatecastNoSetter]}. */
  public String tag() {
    StringBuilder tag = new StringBuilder("[Statecast");
    for (String word : name().split("_", -1)) {
      tag.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
    }
    return tag.append(']').toString();
  }

  String message(Object... arguments) {
    if (template.split("%s", -1).length - 1 != arguments.length) {
      throw new IllegalArgumentException(this + " was given " + arguments.length + " arguments");
    }
    return tag() + " " + String.format(Locale.ROOT, template, arguments);
  }
}
