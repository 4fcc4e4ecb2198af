/** Collections of ints that do not box. */
package dev.statecast.internal.util;
