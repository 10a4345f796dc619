// Paths are from the repository's root, where `make lint-js` runs ESLint.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'tests/.tools/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  { ignores: ['static/**'], languageOptions: { globals: globals.node } },
  // Browser tests and benchmarks hold functions that run in the page.
  {
    files: ['static/**', 'tests/browser/**', 'tests/bench/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['static/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "Users' text must stay text: build elements, and set textContent.",
        })),
      ],
    },
  },
];
