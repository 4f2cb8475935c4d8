import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const noMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Names and messages come from files: set them as text.',
}));

export default [
  { ignores: ['build/', 'dist/', '**/node_modules/'] },
  js.configs.recommended,
  {
    // Tests and benchmarks run in Node, and pass functions to pages.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ['**/*.ts'] })),
  {
    files: ['**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { 'no-restricted-properties': ['error', ...noMarkup] },
  },
];
