import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['built', 'types'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['test/**', 'src/node/**'], languageOptions: { globals: globals.node } },
];
