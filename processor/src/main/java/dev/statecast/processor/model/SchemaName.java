package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;

/** Where a schema's outputs go and what they are called. */
public record SchemaName(String packageName, String stem) {
  public ClassName schema() {
    return ClassName.get(packageName, stem + "Schema");
  }

  public ClassName channelData() {
    return ClassName.get(packageName, stem + "ChannelData");
  }

  public ClassName netIds() {
    return ClassName.get(packageName, stem + "NetIds");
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
