import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const folders = (...names) => ({
  regex: `^(\\.\\./)+(main/)?(${names.join('|')})(/|$)`,
  message: 'Imports point one way: front ends, then use cases, then translate, toolchains, devices and jobs.',
});
const electron = { regex: '^electron($|/)', message: 'Only main/app and preload import electron.' };
const node = { regex: '^node:(?!path$)', message: 'This layer does no I/O.' };
const frontEnds = ['app', 'cli', 'renderer', 'preload'];
const useCases = ['port', 'scan', 'build', 'verify', 'samples', 'profile', 'engines', 'report', 'doctor'];

const layer = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default typescript.config(
  { ignores: ['dist', 'release', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['main/**', 'preload/**', 'renderer/**'].map((folder) => `${folder}/*.{ts,tsx}`),
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['renderer/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  layer(['main/**/*.ts'], electron, folders(...frontEnds)),
  layer(['main/app/**/*.ts'], folders('cli', 'renderer')),
  layer(['main/cli/**/*.ts'], electron, folders('app', 'renderer', 'preload')),
  layer(['main/{toolchains,devices,jobs}/**/*.ts'], electron, folders(...frontEnds, ...useCases)),
  layer(
    ['main/translate/**/*.ts'],
    electron,
    node,
    folders(...frontEnds, ...useCases, 'toolchains', 'devices', 'jobs'),
  ),
  layer(['renderer/**/*.{ts,tsx}'], electron, node, {
    regex: '^(\\.\\./)+main/',
    allowTypeImports: true,
    message: 'The renderer reaches the main process only through the bridge.',
  }),
);
