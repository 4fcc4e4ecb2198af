package dev.statecast.generated;

/** A method of a marked class that a schema numbers among its RPCs. Do not implement this. */
public interface NumberedMethod {}
