import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Users' text must stay text: build nodes instead.";

export default [
  { ignores: [".*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
    },
  },
  // The dashboard shows the panel too, so it may use no extension API.
  { files: ["extension/**"], ignores: ["extension/panel/**"], languageOptions: { globals: { chrome: "readonly" } } },
  {
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] }, // the rule does not see use in JSX
  },
];
