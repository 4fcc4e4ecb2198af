package dev.statecast.benchmarks.workload;

import dev.statecast.annotations.ReplicatedStruct;

/** A vector as games write it: a class that is changed in place. */
@ReplicatedStruct
public class Vec3 {
  public float x;
  public float y;
  public float z;
}
