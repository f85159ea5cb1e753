import type { EngineLaunch } from '../../catalog/launch-schema';
import type { Deployment, ServerCommand } from './server';

const PORT = 8000;
const LISTEN = ['--host', '0.0.0.0', '--port', String(PORT)];
const MODEL_CACHE = '.cache/huggingface';
const AMD_DEVICES = '--device /dev/kfd --device /dev/dri --group-add video --security-opt seccomp=unconfined';
const MAX_NAME_LENGTH = 50;

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

const assignments = ({ env }: ServerCommand): string[] =>
  Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);

/** For a POSIX shell. */
export const asShell = (command: ServerCommand): string =>
  [...assignments(command), ...command.words.map(quoted)].join(' ');

export interface Container {
  image: string;
  /** Null keeps the image's own. */
  entrypoint: string | null;
  args: string[];
}

export function containerOf(
  { words }: ServerCommand,
  { server: { gpu } }: Deployment,
  launch: EngineLaunch,
): Container | null {
  const image = launch.images[gpu.architecture] ?? launch.images[gpu.vendor];
  const entrypoint = launch.replacesEntrypoint ? launch.command[0] : null;
  return image ? { image, entrypoint, args: [...words.slice(entrypoint ? 1 : 0), ...LISTEN] } : null;
}

export function asDockerRun(
  command: ServerCommand,
  { image, entrypoint, args }: Container,
  { server }: Deployment,
): string {
  return [
    'docker run --rm',
    server.gpu.vendor === 'AMD' ? AMD_DEVICES : `--gpus ${server.gpusPerReplica}`,
    `--ipc host -p 127.0.0.1:${PORT}:${PORT} -v "$HOME/${MODEL_CACHE}:/root/${MODEL_CACHE}" -e HF_TOKEN`,
    ...assignments(command).map((assignment) => `-e ${assignment}`),
    ...(entrypoint ? [`--entrypoint ${entrypoint}`] : []),
    image,
    ...args.map(quoted),
  ].join(' ');
}

/** A DNS label, as Kubernetes wants. */
function resourceName({ server, fineTuneName }: Deployment): string {
  const label = `${server.engine.id}-${fineTuneName ?? server.model.id}`.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return label.slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

/** A JSON string is a YAML string. Kubernetes expands `$(NAME)` in it, and turns `$$` into one dollar sign. */
const literal = (word: string): string => JSON.stringify(word.replaceAll('$', () => '$$'));

/** Each flag on a line with its value. */
const argumentLines = (args: string[], indent: string): string =>
  args.map((word, index) => `${index === 0 || word.startsWith('--') ? `\n${indent}` : ' '}${literal(word)}`).join(',');

export function asKubernetes(
  { env }: ServerCommand,
  { image, entrypoint, args }: Container,
  deployment: Deployment,
): string {
  const { server, replicas } = deployment;
  const name = resourceName(deployment);
  const command = entrypoint ? `\n          command: [${literal(entrypoint)}]` : '';
  const variables = Object.entries(env).map(
    ([key, value]) => `\n            - { name: ${key}, value: ${literal(value)} }`,
  );
  return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: ${replicas}
  selector:
    matchLabels: { app: ${name} }
  template:
    metadata:
      labels: { app: ${name} }
    spec:
      containers:
        - name: server
          image: ${image}${command}
          args: [${argumentLines(args, ' '.repeat(12))}]
          env:${variables.join('')}
            - name: HF_TOKEN
              valueFrom:
                secretKeyRef: { name: hf-token, key: token, optional: true }
          ports:
            - containerPort: ${PORT}
          readinessProbe:
            httpGet: { path: /health, port: ${PORT} }
            timeoutSeconds: 10
          resources:
            limits: { ${server.gpu.vendor.toLowerCase()}.com/gpu: ${server.gpusPerReplica} }
          volumeMounts:
            - { name: shm, mountPath: /dev/shm }
      volumes:
        - name: shm
          emptyDir: { medium: Memory }`;
}
