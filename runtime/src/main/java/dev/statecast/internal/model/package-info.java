/** A schema's classes as a world uses them. Immutable, and shared by worlds. */
package dev.statecast.internal.model;
