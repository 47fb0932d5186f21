import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // The page's scripts share one scope, and name what they give and take in comments.
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
];
