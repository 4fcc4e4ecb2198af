import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import packageRules from "../../typescript/eslint.config.js";

export default defineConfig({ ignores: ["generated"] }, packageRules, {
  // The guide's example, whose schema is generated only in the test that type-checks it.
  files: ["client/*.ts"],
  extends: [typescript.configs.disableTypeChecked],
});
