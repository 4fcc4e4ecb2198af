package dev.statecast.processor.read;

/** What a compilation knows of types beyond their own marks. Valid for one round. */
public final class TypeSupport {
  final Adapters adapters;
  final AssetClasses assets;
  final Libraries libraries;
  private final StructClasses structs;

  TypeSupport(Mirrors mirrors) {
    adapters = new Adapters(mirrors);
    assets = new AssetClasses(mirrors);
    libraries = new Libraries(mirrors);
    structs = new StructClasses(mirrors);
  }

  public StructClasses structs() {
    return structs;
  }
}
