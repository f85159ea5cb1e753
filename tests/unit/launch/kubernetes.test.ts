import fc from 'fast-check';
import { Deployment } from 'kubernetes-models/apps/v1';
import { Role, RoleBinding } from 'kubernetes-models/rbac.authorization.k8s.io/v1';
import { ConfigMap, PersistentVolumeClaim, PodTemplateSpec, Service, ServiceAccount } from 'kubernetes-models/v1';
import { expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { commandOf, formsOf, GIB, shape } from './support';

const MODELS = { Deployment, Role, RoleBinding, ConfigMap, PersistentVolumeClaim, Service, ServiceAccount };

const resourcesOf = (...parts) =>
  parseAllDocuments(formsOf(...parts).kubernetes.text, { version: '1.1' }).map((document) => document.toJS());
const ofKind = (resources, wanted) => resources.filter(({ kind }) => kind === wanted);
const templatesOf = ({ spec: { template, leaderWorkerTemplate: group } = {} }) =>
  group ? [group.leaderTemplate, group.workerTemplate] : template ? [template] : [];

const R1 = { precision: 'fp8', gpus: 8 };
const AGENTS = { replicas: 3, hasSessions: true };

it.each([
  ['one replica', 'h200', R1, {}],
  ['AMD', 'mi355x', { ...R1, engine: 'sglang' }, AGENTS],
  ['a configuration file', 'b200', { ...R1, engine: 'trtllm', attentionRanks: 8, draftTokens: 1 }, AGENTS],
  ['offload', 'b200', { ...R1, offloadBytes: 1600 * GIB }, AGENTS],
  ['two machines', 'h100-sxm', { ...R1, gpus: 16, attentionRanks: 16 }, AGENTS],
])("meets Kubernetes' schemas, and names only what it makes, with %s", (_name, gpu, choices, more) => {
  const resources = resourcesOf('deepseek-r1', gpu, choices, more);
  const templates = resources.flatMap(templatesOf);
  // LeaderWorkerSet is an extension, so only its pods have a schema here.
  for (const each of resources) if (each.kind !== 'LeaderWorkerSet') new MODELS[each.kind](each).validate();
  for (const template of templates) new PodTemplateSpec(template).validate();

  const named = templates.flatMap(({ spec: { serviceAccountName, volumes = [] } }) => [
    ['ServiceAccount', serviceAccountName],
    ...volumes.map((volume) => ['ConfigMap', volume.configMap?.name]),
    ...volumes.map((volume) => ['PersistentVolumeClaim', volume.persistentVolumeClaim?.claimName]),
  ]);
  const made = resources.map(({ kind, metadata }) => [kind, metadata.name]);
  expect(made).toEqual(expect.arrayContaining(named.filter(([, name]) => name)));

  const [{ spec: service }] = ofKind(resources, 'Service');
  const served = templates.filter(({ metadata }) => metadata.labels.app === service.selector.app);
  expect(served.map(({ spec }) => spec.containers[0].name)).toEqual([more.hasSessions ? 'router' : 'server']);
});

it('runs the same command as the shell, in every replica', () => {
  const [{ spec }] = resourcesOf('qwen3-8b', 'h200', { gpus: 2 }, { replicas: 3 });
  const [{ command, args, resources }] = spec.template.spec.containers;
  const expected = commandOf('qwen3-8b', 'h200', { gpus: 2 }).replace('127.0.0.1', '0.0.0.0');
  expect([...command, ...args].join(' ').replaceAll('=', ' ')).toBe(expected);
  expect([spec.replicas, resources.limits]).toEqual([3, { 'nvidia.com/gpu': 2 }]);
});

it('starts a replica over two machines as one group, whose leader alone is routed to', () => {
  const resources = resourcesOf('deepseek-r1', 'h100-sxm', { ...R1, gpus: 16 }, AGENTS);
  const [group] = ofKind(resources, 'LeaderWorkerSet');
  const [leader, worker] = templatesOf(group);
  const argsOf = ({ spec }) => spec.containers[0].args.join(' ');
  expect([group.spec.replicas, group.spec.leaderWorkerTemplate.size]).toEqual([3, 2]);
  expect(argsOf(leader)).toContain('--nnodes=2 --node-rank=0 --master-addr=$(LWS_LEADER_ADDRESS) --host');
  expect(argsOf(worker)).toContain('--node-rank=$(LWS_WORKER_INDEX) --master-addr=$(LWS_LEADER_ADDRESS) --headless');
  expect(worker.spec.containers[0].resources.limits).toEqual({ 'nvidia.com/gpu': 8 });
  expect(argsOf(ofKind(resources, 'Deployment')[0].spec.template)).toContain(
    `--selector=app=${leader.metadata.labels.app} `,
  );
  expect(worker.metadata.labels).not.toEqual(leader.metadata.labels);
});

it('mounts the configuration where the engine looks for it', () => {
  const resources = resourcesOf('qwen3-8b', 'h200', { engine: 'trtllm' });
  const [{ args, volumeMounts }] = resources[0].spec.template.spec.containers;
  const [[file, text]] = Object.entries(ofKind(resources, 'ConfigMap')[0].data);
  expect(args).toContain(`--config=${volumeMounts.find(({ name }) => name === 'config').mountPath}/${file}`);
  expect(parse(text).cuda_graph_config.max_batch_size).toBe(128);
});

it('waits for a long reply before it stops a pod', () => {
  // Eight times 2,000 tokens, at 40 a second.
  const { spec } = resourcesOf('qwen3-8b', 'h200', {}, { workload: shape(1000, 2000) })[0].spec.template;
  expect([spec.containers[0].lifecycle.preStop.exec.command, spec.terminationGracePeriodSeconds]).toEqual([
    ['sleep', '400'],
    430,
  ]);
});

it('has room for weights as they are stored, before they are quantised', () => {
  // 72.7 billion weights of two bytes are 135 GiB.
  const [claim] = ofKind(resourcesOf('qwen2.5-72b', 'h200', { precision: 'fp8' }), 'PersistentVolumeClaim');
  expect(claim.spec.resources.requests.storage).toBe('173Gi');
});

it("keeps a user's text as text", () => {
  const character = fc.constantFrom(...'x -\'"$`\\*?~#;:&|(){}[],!é\n');
  const holds = (fineTuneName) => {
    const resources = resourcesOf('qwen3-8b', 'h200', {}, { ...AGENTS, fineTuneName });
    const word = `--served-model-name=${fineTuneName.replace(/\n+/g, ' ')}`;
    expect(resources[0].spec.template.spec.containers[0].args).toContain(word.split('$').join('$$'));
    for (const { metadata } of resources) expect(metadata.name).toMatch(/^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/);
  };
  fc.assert(fc.property(fc.string({ unit: character, minLength: 1, maxLength: 80 }), holds), { numRuns: 30 });
});

it("starts AMD's image where the chat template is, as Docker does", () => {
  const folders = (gpu, parsers) => {
    const parts = ['llama-3.1-8b', gpu, {}, { parsers }];
    const inDocker = / -w (\S+)/.exec(formsOf(...parts).docker.text)?.[1];
    return [resourcesOf(...parts)[0].spec.template.spec.containers[0].workingDir, inDocker];
  };
  expect(folders('mi300x', ['tools'])).toEqual(['/app/vllm', '/app/vllm']);
  expect([...folders('mi300x', []), ...folders('h200', ['tools'])].filter(Boolean)).toEqual([]);
});
