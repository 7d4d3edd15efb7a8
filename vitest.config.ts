import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    // An install from git builds everything again, which takes minutes.
    include: [mode === 'install' ? 'tests/install/*.test.ts' : 'tests/{unit,integration,browser}/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    // Each integration file runs a server, a database and a router of its own.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { requireAssertions: true },
  },
}));
