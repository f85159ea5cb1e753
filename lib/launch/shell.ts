import { stringify } from 'yaml';
import {
  CONFIG_FILE,
  type Command,
  MODEL_CACHE,
  PORT,
  placeArguments,
  routerContainerOf,
  workingFolderOf,
} from './command';
import { machinesOf } from './deployment';
import type { Argument } from './settings';

export const FIRST_MACHINE = 'FIRST_MACHINE_IP';
/** An engine has no API key, so it starts out of reach of other machines. */
export const LOOPBACK = '127.0.0.1';
/** SGLang opens further ports a fixed distance above its own, so neighbours would collide. */
const PORT_STEP = 100;
const AMD_DEVICES = '--device /dev/kfd --device /dev/dri --group-add video --security-opt seccomp=unconfined';
const RDMA = '--network host --device /dev/infiniband --ulimit memlock=-1';

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const quotedAll = (args: readonly Argument[]): string[] => args.flat().map(quoted);
const line = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' ');
const assignmentsOf = ({ env }: Command): string[] =>
  Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);

/** Where a process runs. The GPUs and port are shell text, and null GPUs are the machine's first. */
interface Slot {
  gpus: string | null;
  port: string;
  machineRank: number;
}

/** How a form starts each kind of process. */
interface Starter {
  server(slot: Slot): string;
  /** What comes before the router's flags. */
  router: string;
}

const placeWords = (command: Command, { machineRank }: Slot, configPath: string): string[] =>
  quotedAll(placeArguments(command, { configPath, machineRank: String(machineRank), firstMachine: FIRST_MACHINE }));

function directly(command: Command): Starter {
  const { server } = command.deployment;
  const { router, acrossMachines } = command.launch;
  const machines = machinesOf(server);
  const mpiWrapper = machines > 1 && acrossMachines.mpiWrapper;
  const visibleDevices = server.gpu.vendor === 'AMD' ? 'HIP_VISIBLE_DEVICES' : 'CUDA_VISIBLE_DEVICES';
  return {
    router: router.command.join(' '),
    server: (slot) =>
      line(
        mpiWrapper && `mpirun --hostfile hosts -n ${server.gpusPerReplica} -N ${server.gpusPerReplica / machines} env`,
        slot.gpus && `${visibleDevices}=${slot.gpus}`,
        ...assignmentsOf(command),
        mpiWrapper,
        ...quotedAll(command.args),
        ...placeWords(command, slot, CONFIG_FILE),
        `--host ${LOOPBACK} --port ${slot.port}`,
      ),
  };
}

function inDocker(command: Command, image: string): Starter {
  const { server } = command.deployment;
  const { replacesEntrypoint } = command.launch;
  const machines = machinesOf(server);
  const [program, ...args] = quotedAll(command.args);
  const router = routerContainerOf(command, image);
  const folder = workingFolderOf(command);
  const devices = (gpus: string | null) =>
    server.gpu.vendor === 'AMD'
      ? line(AMD_DEVICES, gpus && `-e HIP_VISIBLE_DEVICES=${gpus}`)
      : `--gpus ${gpus ? `"\\"device=${gpus}\\""` : server.gpusPerReplica / machines}`;
  return {
    router: line('docker run --rm --network host', router.image, ...router.words.map(quoted)),
    server: (slot) =>
      line(
        'docker run --rm',
        devices(slot.gpus),
        '--ipc host',
        machines > 1 ? RDMA : `-p ${LOOPBACK}:${slot.port}:${PORT}`,
        `-v "$HOME/${MODEL_CACHE}:/root/${MODEL_CACHE}"`,
        command.config && `-v "$PWD/${CONFIG_FILE}:/${CONFIG_FILE}:ro"`,
        folder && `-w ${folder}`,
        '-e HF_TOKEN',
        ...assignmentsOf(command).map((assignment) => `-e ${assignment}`),
        replacesEntrypoint ? `--entrypoint ${program} ${image}` : `${image} ${program}`,
        ...args,
        ...placeWords(command, slot, `/${CONFIG_FILE}`),
        machines > 1 ? `--host ${LOOPBACK} --port ${slot.port}` : `--host 0.0.0.0 --port ${PORT}`,
      ),
  };
}

/** The replicas that answer on this machine, and their router. That takes the first port, if there is one. */
function servingLines({ routerArgs, deployment }: Command, starter: Starter, replicas: number): string[] {
  const size = deployment.server.gpusPerReplica;
  const ports = Array.from({ length: replicas }, (_, index) =>
    String(PORT + PORT_STEP * (routerArgs ? index + 1 : index)),
  );
  const gpusOf = (replica: number) => Array.from({ length: size }, (_, index) => replica * size + index).join();
  const isAlone = replicas === 1;
  const definition = isAlone
    ? []
    : ['replica() {', `  ${starter.server({ gpus: '$1', port: '$2', machineRank: 0 })}`, '}'];
  const starts = ports.map((port, index) =>
    isAlone ? starter.server({ gpus: null, port, machineRank: 0 }) : `replica ${gpusOf(index)} ${port}`,
  );
  if (isAlone && !routerArgs) return starts;
  const urls = ports.map((port) => `http://${LOOPBACK}:${port}`);
  const last = routerArgs
    ? line(starter.router, '--worker-urls', ...urls, ...quotedAll(routerArgs), `--host ${LOOPBACK} --port ${PORT}`)
    : 'wait';
  return [...definition, ...starts.map((start) => `${start} &`), last];
}

function scriptOf(command: Command, starter: Starter, replicas: number): string {
  const { config, launch, deployment } = command;
  const machines = launch.acrossMachines.mpiWrapper ? 1 : machinesOf(deployment.server);
  const onMachine = (machineRank: number) => [
    ...(machines > 1 ? [`# On machine ${machineRank + 1} of ${machines}`] : []),
    ...(machineRank === 0
      ? servingLines(command, starter, replicas)
      : [starter.server({ gpus: null, port: String(PORT), machineRank })]),
  ];
  return [
    ...(config ? [`cat > ${CONFIG_FILE} <<'EOF'\n${stringify(config, { version: '1.1' })}EOF`] : []),
    ...Array.from({ length: machines }, (_, machineRank) => onMachine(machineRank)).flat(),
  ].join('\n');
}

/** A script for a POSIX shell, which starts this many replicas side by side. */
export const asShell = (command: Command, replicas: number): string => scriptOf(command, directly(command), replicas);

export const asDocker = (command: Command, replicas: number, image: string): string =>
  scriptOf(command, inDocker(command, image), replicas);
