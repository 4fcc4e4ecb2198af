package dev.statecast.generated;

/**
 * How values of one Java type are compared, copied and rebuilt. Only {@link Shapes} makes them.
 *
 * @param <T> the Java type
 */
public interface Shape<T> {}
