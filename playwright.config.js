import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  // The tests share one display, and with it the clipboard and the focus.
  workers: 1,
  timeout: 400_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
});
