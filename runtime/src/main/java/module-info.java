import org.jspecify.annotations.NullMarked;

/** Worlds that keep their actors equal, and what generated code and transports build on. */
// protobuf-java and protobuf-javalite have no descriptor, but both declare this module name.
// The modules that see internal packages are built after this one.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic", "module"})
@NullMarked
module dev.statecast {
  requires transitive com.google.protobuf;
  requires transitive dev.statecast.annotations;
  requires java.logging;
  requires static jdk.jfr;
  requires static org.jspecify;

  exports dev.statecast;
  exports dev.statecast.generated;
  exports dev.statecast.spi;
  exports dev.statecast.internal.address to
      dev.statecast.channeld,
      dev.statecast.transport;
  exports dev.statecast.internal.asset to
      dev.statecast.testkit;
  exports dev.statecast.internal.conditions to
      dev.statecast.testkit;
  exports dev.statecast.internal.construct to
      dev.statecast.prediction,
      dev.statecast.testkit;
  exports dev.statecast.internal.model to
      dev.statecast.inspector,
      dev.statecast.prediction,
      dev.statecast.rooms,
      dev.statecast.testkit;
  exports dev.statecast.internal.schema to
      dev.statecast.inspector,
      dev.statecast.prediction,
      dev.statecast.testkit;
  exports dev.statecast.internal.shape to
      dev.statecast.prediction,
      dev.statecast.testkit;
  exports dev.statecast.internal.value to
      dev.statecast.inspector,
      dev.statecast.prediction,
      dev.statecast.testkit;
  exports dev.statecast.internal.wire to
      dev.statecast.channeld,
      dev.statecast.inspector,
      dev.statecast.prediction;
  exports dev.statecast.internal.authority to
      dev.statecast.prediction,
      dev.statecast.testkit;
  exports dev.statecast.internal.channel to
      dev.statecast.inspector;
  exports dev.statecast.internal.encoding to
      dev.statecast.inspector;
  exports dev.statecast.internal.engine to
      dev.statecast.inspector,
      dev.statecast.micrometer,
      dev.statecast.prediction,
      dev.statecast.rooms,
      dev.statecast.testkit;
  exports dev.statecast.internal.environment to
      dev.statecast.inspector,
      dev.statecast.micrometer,
      dev.statecast.prediction,
      dev.statecast.rooms,
      dev.statecast.testkit;
  exports dev.statecast.internal.probe to
      dev.statecast.inspector,
      dev.statecast.prediction,
      dev.statecast.testkit;
  exports dev.statecast.internal.state to
      dev.statecast.inspector,
      dev.statecast.micrometer,
      dev.statecast.prediction,
      dev.statecast.rooms,
      dev.statecast.testkit;
  exports dev.statecast.internal.tick to
      dev.statecast.inspector,
      dev.statecast.micrometer,
      dev.statecast.prediction,
      dev.statecast.rooms,
      dev.statecast.testkit;
  exports dev.statecast.internal.util to
      dev.statecast.micrometer,
      dev.statecast.prediction,
      dev.statecast.rooms;
  exports dev.statecast.internal.net to
      dev.statecast.micrometer,
      dev.statecast.prediction,
      dev.statecast.rooms;
  exports dev.statecast.internal.call to
      dev.statecast.prediction;
  exports dev.statecast.internal.receive to
      dev.statecast.prediction,
      dev.statecast.rooms;
  exports dev.statecast.internal.send to
      dev.statecast.prediction;
  exports dev.statecast.internal.interpolate to
      dev.statecast.prediction;
  exports dev.statecast.internal.save to
      dev.statecast.prediction;
  exports dev.statecast.internal.save.file to
      dev.statecast.prediction;
  exports dev.statecast.internal.placement to
      dev.statecast.prediction;

  uses dev.statecast.spi.Transport;
}
