import type { NextConfig } from 'next';

const config: NextConfig = {
  // `tokenbill serve` runs the ordinary build; the Dockerfile asks for the standalone one.
  output: process.env.TOKENBILL_STANDALONE ? 'standalone' : undefined,
  outputFileTracingIncludes: { '/**': ['./data/benchmarks/*.json'] },
  poweredByHeader: false,
  agentRules: false,
  experimental: { agentUpgrade: false },
  // In development Next would print a probe's arguments, key included.
  logging: { serverFunctions: false },
  // `npm run typecheck` does this, so a build need not.
  typescript: { ignoreBuildErrors: true },
};

export default config;
