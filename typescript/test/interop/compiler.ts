// Compiles each generated file whose path it is sent, and answers with the compiler's complaints.
// It stays alive, since loading the compiler takes longer than compiling.
import ts from "typescript";
import { serve } from "./serve.js";

/** As strict as a game may be. */
const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2022.d.ts", "lib.dom.d.ts"],
  types: [],
  strict: true,
  erasableSyntaxOnly: true,
  exactOptionalPropertyTypes: true,
  noImplicitOverride: true,
  noUncheckedIndexedAccess: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  verbatimModuleSyntax: true,
  skipLibCheck: true,
};

const plain = ts.createCompilerHost(options);
const parsed = new Map<string, ts.SourceFile | undefined>();
const host: ts.CompilerHost = {
  ...plain,
  getSourceFile(name, version) {
    if (!parsed.has(name)) {
      parsed.set(name, plain.getSourceFile(name, version));
    }
    return parsed.get(name);
  },
};

await serve((path) => {
  const program = ts.createProgram([path], options, host);
  const complaints = [...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
  return ts.formatDiagnostics(complaints, host);
});
