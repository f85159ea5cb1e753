import type { NextConfig } from 'next';

const isDevelopment = process.env.NODE_ENV === 'development';

/** Nothing loads from another origin. Next starts a page with inline scripts, and in development it also evaluates. */
const policyHeader = (...more: string[]) => ({
  key: 'Content-Security-Policy',
  value: [
    "default-src 'self'",
    `script-src 'self' 'unsafe-inline'${isDevelopment ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    ...more,
  ].join('; '),
});

const HEADERS = [
  {
    source: '/:path*',
    headers: [
      { key: 'X-Content-Type-Options', value: 'nosniff' },
      // An address holds the user's scenario.
      { key: 'Referrer-Policy', value: 'same-origin' },
      { key: 'Permissions-Policy', value: 'camera=(), microphone=(), geolocation=()' },
    ],
  },
  {
    source: '/((?!embed/).*)',
    headers: [policyHeader("frame-ancestors 'none'"), { key: 'X-Frame-Options', value: 'DENY' }],
  },
  // No `frame-ancestors` at all: even `*` would shut out a post that is previewed from a file.
  { source: '/embed/:path+', headers: [policyHeader()] },
  { source: '/api/v1/:path*', headers: [{ key: 'Access-Control-Allow-Origin', value: '*' }] },
];

const config: NextConfig = {
  // `tokenbill serve` runs the ordinary build; the Dockerfile asks for the standalone one.
  output: process.env.TOKENBILL_STANDALONE ? 'standalone' : undefined,
  outputFileTracingIncludes: { '/**': ['./data/benchmarks/*.json'] },
  poweredByHeader: false,
  headers: async () => HEADERS,
  // A redirector that encodes a link's `?` turns its query into a path.
  redirects: async () =>
    ['/', '/benchmarks', '/embed/:id(cost|compile-tax|compare|decision)'].map((page) => ({
      source: `${page}:query(%3F.*)`,
      destination: `${page}?q=:query`,
      permanent: false,
    })),
  // Next hands a server action from any page to the page that owns it. A route is not a page, so one
  // that is sent to a widget ends there, with a 405, and cannot reach the probe.
  rewrites: async () => ({
    beforeFiles: [
      { source: '/embed/:path*', has: [{ type: 'header', key: 'next-action' }], destination: '/api/health' },
    ],
  }),
  // Whoever unfurls a link finds its title and image in the head, whatever they call themselves.
  htmlLimitedBots: /.*/,
  agentRules: false,
  experimental: { agentUpgrade: false },
  // In development Next would print a probe's arguments, key included.
  logging: { serverFunctions: false },
  // `npm run typecheck` does this, so a build need not.
  typescript: { ignoreBuildErrors: true },
};

export default config;
