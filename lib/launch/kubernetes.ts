import { stringify } from 'yaml';
import { weightBytes } from '../performance/footprint';
import { BYTES_PER_GB } from '../performance/pool';
import {
  CONFIG_FILE,
  type Command,
  MODEL_CACHE,
  PORT,
  placeArguments,
  routerContainerOf,
  START_SECONDS,
  workingFolderOf,
} from './command';
import { type Deployment, machinesOf } from './deployment';
import type { Argument } from './settings';

/** Leaves room for a suffix, and for the hashes that Kubernetes adds. */
const MAX_NAME_LENGTH = 40;
/** Real replies run far longer than the mean. */
const LONGEST_REPLY_OVER_MEAN = 8;
const LEAST_DRAIN_SECONDS = 60;
const STOP_SECONDS = 30;
/** For a draft, an encoder and the files beside the weights. */
const SPARE_DISK = { share: 0.2, gb: 10 };
const CONFIG_FOLDER = '/config';
const LISTEN = [
  ['--host', '0.0.0.0'],
  ['--port', String(PORT)],
];

/** A DNS label, as Kubernetes wants. */
function nameOf({ server, fineTuneName }: Deployment): string {
  const label = `${server.engine.id}-${fineTuneName ?? server.model.id}`.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return label.slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

/** Kubernetes expands `$(NAME)`, and turns `$$` into one dollar sign. */
const literal = (word: string): string => word.replaceAll('$', () => '$$');

/** Each flag is one item with its value, and so one line. */
const itemsOf = (args: readonly Argument[]): string[] => args.map((argument) => argument.join('='));

const resource = (apiVersion: string, kind: string, name: string, body: object) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...body,
});

/** A pod that is told to stop gets no new requests, and waits until its last reply is done. */
function podOf(app: string, { workload, tokPerSPerUser }: Deployment, container: object, spec: object) {
  const replySeconds = (LONGEST_REPLY_OVER_MEAN * workload.outputTokens) / tokPerSPerUser;
  const drainSeconds = Math.ceil(Math.max(LEAST_DRAIN_SECONDS, replySeconds));
  const lifecycle = { preStop: { exec: { command: ['sleep', String(drainSeconds)] } } };
  return {
    metadata: { labels: { app } },
    spec: {
      terminationGracePeriodSeconds: drainSeconds + STOP_SECONDS,
      containers: [{ ...container, lifecycle }],
      ...spec,
    },
  };
}

const SERVING = {
  ports: [{ containerPort: PORT }],
  readinessProbe: { httpGet: { path: '/health', port: PORT }, timeoutSeconds: 10 },
};

function serverPod(command: Command, image: string, role: 'first' | 'worker') {
  const { deployment, launch, config } = command;
  const { server } = deployment;
  const name = nameOf(deployment);
  const machines = machinesOf(server);
  const place = {
    configPath: `${CONFIG_FOLDER}/${CONFIG_FILE}`,
    machineRank: role === 'first' ? '0' : '$(LWS_WORKER_INDEX)',
    firstMachine: '$(LWS_LEADER_ADDRESS)',
  };
  const words = [...itemsOf(command.args).map(literal), ...itemsOf([...placeArguments(command, place), ...LISTEN])];
  const offloadGb = Math.ceil(server.offloadBytes / machines / BYTES_PER_GB);
  const mounts = [
    { mountPath: `/root/${MODEL_CACHE}`, volume: { name: 'weights', persistentVolumeClaim: { claimName: name } } },
    { mountPath: '/dev/shm', volume: { name: 'shm', emptyDir: { medium: 'Memory' } } },
    ...(config ? [{ mountPath: CONFIG_FOLDER, volume: { name: 'config', configMap: { name } } }] : []),
  ];
  const container = {
    name: 'server',
    image,
    workingDir: workingFolderOf(command),
    ...(launch.replacesEntrypoint ? { command: words.slice(0, 1), args: words.slice(1) } : { args: words }),
    env: [
      ...Object.entries(command.env).map(([name, value]) => ({ name, value: literal(value) })),
      { name: 'HF_TOKEN', valueFrom: { secretKeyRef: { name: 'hf-token', key: 'token', optional: true } } },
    ],
    ...(role === 'first' && SERVING),
    resources: {
      limits: { [`${server.gpu.vendor.toLowerCase()}.com/gpu`]: server.gpusPerReplica / machines },
      requests: offloadGb > 0 ? { memory: `${offloadGb}Gi` } : undefined,
    },
    volumeMounts: mounts.map(({ mountPath, volume }) => ({ name: volume.name, mountPath })),
  };
  const volumes = mounts.map(({ volume }) => volume);
  return podOf(role === 'first' ? name : `${name}-worker`, deployment, container, { volumes });
}

const deploymentResource = (replicas: number, template: ReturnType<typeof podOf>) =>
  resource('apps/v1', 'Deployment', template.metadata.labels.app, {
    spec: {
      replicas,
      progressDeadlineSeconds: START_SECONDS,
      selector: { matchLabels: template.metadata.labels },
      template,
    },
  });

function servers(command: Command, image: string) {
  const { deployment } = command;
  const replicas = Math.ceil(deployment.replicas);
  const size = machinesOf(deployment.server);
  const leaderTemplate = serverPod(command, image, 'first');
  if (size === 1) return deploymentResource(replicas, leaderTemplate);
  const workerTemplate = serverPod(command, image, 'worker');
  return resource('leaderworkerset.x-k8s.io/v1', 'LeaderWorkerSet', nameOf(deployment), {
    spec: {
      replicas,
      leaderWorkerTemplate: { size, restartPolicy: 'RecreateGroupOnPodRestart', leaderTemplate, workerTemplate },
    },
  });
}

function weightsClaim({ deployment, weights }: Command) {
  const { server, replicas } = deployment;
  const gb =
    (weightBytes(server.model, weights.storedIn).total / BYTES_PER_GB) * (1 + SPARE_DISK.share) + SPARE_DISK.gb;
  const accessModes = [replicas * machinesOf(server) > 1 ? 'ReadWriteMany' : 'ReadWriteOnce'];
  return resource('v1', 'PersistentVolumeClaim', nameOf(deployment), {
    spec: { accessModes, resources: { requests: { storage: `${Math.ceil(gb)}Gi` } } },
  });
}

/** The router finds the replicas by their label, so it may list the pods of its namespace. */
function router(command: Command, routerArgs: readonly Argument[], engineImage: string) {
  const app = nameOf(command.deployment);
  const name = `${app}-router`;
  const { image, words } = routerContainerOf(command, engineImage);
  const discovery = [
    ['--service-discovery'],
    ['--selector', `app=${app}`],
    ['--service-discovery-namespace', '$(NAMESPACE)'],
    ['--service-discovery-port', String(PORT)],
  ];
  const container = {
    name: 'router',
    image,
    command: words.map(literal),
    args: itemsOf([...routerArgs, ...discovery, ...LISTEN]),
    env: [{ name: 'NAMESPACE', valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }],
    ...SERVING,
  };
  const rbac = 'rbac.authorization.k8s.io';
  return [
    resource('v1', 'ServiceAccount', name, {}),
    resource(`${rbac}/v1`, 'Role', name, {
      rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get', 'list', 'watch'] }],
    }),
    resource(`${rbac}/v1`, 'RoleBinding', name, {
      subjects: [{ kind: 'ServiceAccount', name }],
      roleRef: { apiGroup: rbac, kind: 'Role', name },
    }),
    deploymentResource(1, podOf(name, command.deployment, container, { serviceAccountName: name })),
  ];
}

// Kubernetes reads YAML 1.1, in which more words need quotes.
const asYaml = (value: object): string =>
  stringify(value, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });

/** The whole fleet, behind one Service. */
export function asKubernetes(command: Command, image: string): string {
  const { deployment, config, routerArgs } = command;
  const name = nameOf(deployment);
  const resources = [
    servers(command, image),
    weightsClaim(command),
    ...(config ? [resource('v1', 'ConfigMap', name, { data: { [CONFIG_FILE]: asYaml(config) } })] : []),
    ...(routerArgs ? router(command, routerArgs, image) : []),
    // A LeaderWorkerSet makes a Service of its own name, for its pods to find each other.
    resource('v1', 'Service', `${name}-api`, {
      spec: { selector: { app: routerArgs ? `${name}-router` : name }, ports: [{ port: PORT }] },
    }),
  ];
  return resources.map(asYaml).join('---\n').trimEnd();
}
