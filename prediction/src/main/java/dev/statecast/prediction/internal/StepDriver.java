package dev.statecast.prediction.internal;

import dev.statecast.internal.tick.TickHook;

/** Runs a world's steps in its ticks. A world has at most one. */
public interface StepDriver extends TickHook {}
