package dev.statecast.internal.asset;

/** An id that no asset has here, though one may be added later. */
public final class UnknownAssetException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  UnknownAssetException(String message) {
    super(message);
  }
}
