package dev.statecast;

import dev.statecast.internal.value.Layout;

/** The state of a class with no generated code, which holds at most its outer instance's NetId. */
final class BareState extends State {
  BareState(Layout layout) {
    super(layout);
  }
}
