package dev.statecast.processor.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.shape.ValueShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method that other worlds can call, or a predicted one, whose argument is its input.
 *
 * @param takesCaller whether its first parameter is the connection, which is not among the
 *     arguments
 * @param arguments in the order of the parameters
 */
public record Rpc(
    Declaration declaration,
    Call method,
    boolean takesCaller,
    boolean isVarargs,
    List<Value> arguments,
    @Nullable Value result) {
  /**
   * An argument or the result.
   *
   * @param index its place among the members of the declaration
   */
  public record Value(String name, int index, ValueShape shape) {}
}
