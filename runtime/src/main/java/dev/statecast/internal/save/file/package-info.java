/** A save as checksummed blocks of bytes, and its file, which is replaced whole or not at all. */
package dev.statecast.internal.save.file;
