import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text must stay text.",
        })),
      ],
    },
  },
  { files: ["src/**"], languageOptions: { globals: { ...globals.browser, CodeMirror: "readonly" } } },
  { files: ["tests/**", "packaging/**"], languageOptions: { globals: globals.node } },
];
