/** What generated code calls. It is promised only to the processor of the same version. */
package dev.statecast.prediction.generated;
