package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;

/** Where a schema's outputs go and what they are called. */
public record SchemaName(String stem, ClassName schema, ClassName channelData, ClassName netIds) {
  public String packageName() {
    return schema.packageName();
  }

  public String protoFile() {
    return fileStem() + ".proto";
  }

  public String descriptorFile() {
    return fileStem() + ".desc";
  }

  private String fileStem() {
    return Words.proto(stem);
  }
}
