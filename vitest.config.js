import { defineConfig } from 'vitest/config';

// Tests that call a real compiler are named *.real.test.ts.
const real = 'test/**/*.real.test.ts';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: [real], testTimeout: 60_000 } },
      { test: { name: 'real', include: [real], testTimeout: 300_000, hookTimeout: 300_000 } },
    ],
  },
});
