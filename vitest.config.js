import { defineConfig } from 'vitest/config';

// Tests that call a real compiler are named *.real.test.ts.
const real = 'test/**/*.real.test.ts';
// The developer's own profiles and hosts stay out of the tests.
const env = { XDG_CONFIG_HOME: `${import.meta.dirname}/test-results/config` };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: [real], env, testTimeout: 60_000 } },
      { test: { name: 'real', include: [real], env, testTimeout: 300_000, hookTimeout: 300_000 } },
    ],
  },
});
