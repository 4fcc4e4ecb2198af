package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;

/** The code that is generated for one class. */
public sealed interface ClassCode {
  /**
   * Classes beside it. Only a layer has a replicator, and only one with RPCs has stubs.
   *
   * @param main its {@code XState}, a struct's {@code XStruct} or an event's {@code XEventType}
   */
  record Files(ClassName main, ClassName replicator, ClassName stubs) implements ClassCode {}

  /**
   * Only a line in the schema, for a class that declares no property and no RPC.
   *
   * @param constructors as {@link MarkedClass#constructors}
   */
  record Line(List<String> constructors) implements ClassCode {}
}
