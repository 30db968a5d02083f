// Paths are relative to the repository's root, where `make lint-js` runs.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text must stay text: use element() or setText().",
        })),
      ],
    },
  },
  { files: ["server/playground/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests hand some of their functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
