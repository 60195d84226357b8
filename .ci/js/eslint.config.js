// The page's files are plain scripts that share one scope.
const { configs } = require("@eslint/js");
const { browser } = require("globals");

module.exports = [
  configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
