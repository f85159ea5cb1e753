// Installs Tokenbill the ways that users do, each in an empty folder. Usage: npm run test:package [tarball|git|docker]...
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startServer } from '../support/server-process';

const root = resolve('.');
const scratch = mkdtempSync(join(tmpdir(), 'tokenbill-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// `npm run` leaks this project's settings to its children, which a user's shell would not have.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|command|config_local_prefix)|^INIT_CWD$/.test(name),
  ),
);
const sh = (command, cwd, input) =>
  execSync(command, { cwd, env, input, encoding: 'utf8', stdio: ['pipe', 'pipe', 'inherit'] });

// Two H200s are $7,884, two model changes $300, and upkeep $2,400.
const SCENARIO = JSON.stringify({
  gpus: ['h200'],
  pin: { source: 'inferencemax-2025-10', concurrency: 64 },
  prices: { gpuHourUsd: { h200: 5.4 } },
});

const CONSUMER = `
import { plan, type PlanReport } from 'tokenbill';
import { curvesOfModel } from 'tokenbill/benchmarks';
const report: PlanReport = plan(${SCENARIO}, curvesOfModel);
// @ts-expect-error: the types are real, so a misspelt field does not compile
report.verdikt;
console.log(report.verdict.engine);
`;

async function checkServer(args, cwd) {
  const { url, stop } = await startServer(args, { cwd });
  try {
    const get = async (path) => {
      const response = await fetch(url + path);
      assert.equal(response.status, 200, path);
      return response.text();
    };
    const home = await get('/');
    assert.match(home, /Run vLLM on/);
    await get(home.match(/\/_next\/static\/[^"]+\.js/)[0]);
    await get(home.match(/property="og:image" content="https?:\/\/[^/]+([^"]+)"/)[1].replaceAll('&amp;', '&'));
    for (const path of ['/benchmarks', '/method', '/embed/cost', '/embed.js', '/api/v1/curves/qwen3-32b'])
      await get(path);
    const report = await (await fetch(`${url}/api/v1/plan`, { method: 'POST', body: SCENARIO })).json();
    assert.equal(Math.round(report.verdict.option.monthlyUsd.total), 10_584);
  } finally {
    stop();
  }
}

async function checkInstall(folder, spec) {
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  sh(`npm install --no-audit --no-fund "${spec}"`, folder);
  assert.match(sh('npx --no tokenbill plan -', folder, SCENARIO), /\$10,584 per month/);
  writeFileSync(join(folder, 'consumer.ts'), CONSUMER);
  sh(`"${root}/node_modules/.bin/tsc" --strict --module nodenext --target es2023 consumer.ts`, folder);
  assert.equal(sh('node consumer.js', folder).trim(), 'vllm');
  await checkServer(['node_modules/.bin/tokenbill', 'serve'], folder);
}

const WAYS = {
  async tarball(folder) {
    sh(`npm pack --silent --pack-destination "${folder}"`, root);
    await checkInstall(folder, `./${readdirSync(folder)[0]}`);
  },

  git: (folder) => checkInstall(folder, `git+${pathToFileURL(root)}#${sh('git rev-parse HEAD', root).trim()}`),

  /** The Dockerfile's own RUN lines and CMD, without Docker. */
  async docker(folder) {
    const [source, app] = [join(folder, 'src'), join(folder, 'app')];
    sh(`git clone --quiet "${root}" "${source}"`, folder);
    const dockerfile = readFileSync('Dockerfile', 'utf8');
    for (const [, command] of dockerfile.matchAll(/^RUN (.+)$/gm)) sh(command, source);
    cpSync(join(source, dockerfile.match(/^COPY --from=build .*\/src\/(\S+)/m)[1]), app, {
      recursive: true,
      verbatimSymlinks: true,
    });
    rmSync(source, { recursive: true });
    await checkServer(JSON.parse(dockerfile.match(/^CMD (.+)$/m)[1]).slice(1), app);
  },
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
for (const way of asked) {
  assert.ok(WAYS[way], `choose from ${Object.keys(WAYS).join(', ')}`);
  mkdirSync(join(scratch, way));
  await WAYS[way](join(scratch, way));
  console.log(`${way}: works`);
}
console.log(`${asked.length} passed, 0 failed`);
