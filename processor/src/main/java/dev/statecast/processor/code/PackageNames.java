package dev.statecast.processor.code;

/** The classes of the package that a file is generated in. */
public interface PackageNames {
  boolean declares(String simpleName);
}
