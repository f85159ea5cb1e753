import { formatCount, formatList, formatNumber } from '../base/format';
import { precisionName } from '../catalog/precision';
import type { Deployment } from '../launch/deployment';
import type { Gap } from '../launch/launch';
import type { ContextLimit } from '../launch/limits';
import type { Note } from '../launch/notes';
import { FIRST_MACHINE, LOOPBACK } from '../launch/shell';
import { PLACEHOLDER } from '../launch/weights';

/** Below this many times the mean, a context limit refuses ordinary requests. */
const TIGHT_CONTEXT_OVER_MEAN = 4;

const FEATURE_NAMES = {
  'context-parallel': 'context parallelism',
  'forced-bf16-kv': 'a BF16 KV cache',
  speculation: 'speculative decoding',
  mtp: 'MTP',
  eagle3: 'an EAGLE-3 draft',
  dspark: 'a DSpark draft',
};

function describeContext({ tokens, limitedBy }: ContextLimit, { workload }: Deployment): string {
  const meanTokens = workload.inputTokens + workload.outputTokens;
  const isTight = tokens < TIGHT_CONTEXT_OVER_MEAN * meanTokens;
  const refusal = `Requests over ${formatNumber(tokens)} tokens are refused`;
  if (tokens < meanTokens) {
    return `${refusal}, and yours are longer: turn on RoPE scaling as the model card describes, then raise the limit.`;
  }
  if (limitedBy === 'model') return `${refusal}: the checkpoint takes no more.`;
  if (limitedBy === null) return `${refusal}: raise the limit if yours run longer.`;
  return `${refusal}: the KV pool safely holds no more.${isTight ? ' That is close to your mean, so consider more GPUs per replica.' : ''}`;
}

export function describeNote(note: Note, deployment: Deployment): string {
  const { engine, gpu, precision } = deployment.server;
  const wanted = precisionName(precision);
  switch (note.code) {
    case 'not-run':
      return `Written for ${engine.name} ${note.release}, and not run on a GPU.`;
    case 'recipe':
      return note.text;
    case 'name-checkpoint':
      return `Put your model's Hugging Face id or path in place of ${PLACEHOLDER}.${note.mayHaveOwnCode ? ' If its repository has code of its own, add the flag that trusts remote code.' : ''}`;
    case 'name-quantised-checkpoint':
      return `Put a checkpoint that is already in ${wanted}, and that ${engine.name} loads on the ${gpu.name}, in place of ${PLACEHOLDER}.`;
    case 'quantised-at-load':
      return `This quantises to ${wanted} while loading. With a checkpoint already in ${wanted}, drop ${note.flag}.`;
    case 'mount-checkpoint':
      return 'Mount a local checkpoint into the container.';
    case 'setting-unknown':
      return `The bill assumes ${FEATURE_NAMES[note.feature]}, and we know no setting for it here: see the model's recipe.`;
    case 'from-run':
      return `The kernel settings are those of InferenceX's runs on this GPU.${note.unconfirmedFlags.length > 0 ? ` They used an earlier release, and this one may lack ${formatList(note.unconfirmedFlags)}.` : ''}`;
    case 'context':
      return describeContext(note, deployment);
    case 'fp8-kv':
      return 'The KV cache is in FP8, which can change answers a little.';
    case 'recipe-wants-fp8-kv':
      return `The model's recipe uses an FP8 KV cache, and ${engine.name} may refuse the BF16 one that was priced.`;
    case 'text-only':
      return 'It serves text only. Loading the vision encoder would shrink the KV pool.';
    case 'host-memory':
      return `Offload takes ${formatNumber(note.gbPerReplica)} GiB of host memory for each replica.`;
    case 'router':
      return `Clients must send a session id in the ${note.header} header, or turns will miss their cached history.${note.package ? ` Install the router with pip install ${note.package}.` : ''}`;
    case 'no-parser':
      return `No ${note.parser} parser is known for this model in ${engine.name}.`;
    case 'plugin':
      return `Download ${note.file} from the model's repository into the engine's working directory. In a container, mount it there.`;
    case 'chat-template':
      return `The chat template is in the ${engine.name} repository.`;
    case 'across-machines':
      return `A replica spans ${note.machines} machines, which need a private RDMA network. ${note.usesMpi ? 'List them in the file hosts, and run this on the first.' : `Put the first one's address in place of ${FIRST_MACHINE}.`}`;
    case 'side-by-side':
      return `This starts ${note.replicas} replicas on one machine of up to ${note.machineGpus} GPUs. On a smaller one, keep the lines that fit.`;
    case 'more-replicas':
      return `The plan has ${formatCount(deployment.replicas, 'replica')}: start the rest in the same way${note.hasRouter ? ', and list them all in one router' : ''}.`;
    case 'loopback':
      return `It has no API key, so it listens on ${LOOPBACK} alone. Use a private address to reach it from other machines.`;
    case 'hf-token':
      return 'Set HF_TOKEN for a gated checkpoint.';
    case 'cluster':
      return `Add a node selector for the ${gpu.name}, a storage class for the weights, and the secret hf-token for a gated checkpoint. The Service has no API key.`;
    case 'leader-worker-set':
      return 'The cluster needs the LeaderWorkerSet controller, and the pods need its RDMA network.';
  }
}

export function describeGap(gap: Gap, { server: { engine, gpu } }: Deployment): string {
  switch (gap.code) {
    case 'split':
      return `Each replica runs prefill on ${formatCount(gap.split.prefillGpus, 'GPU')} and decode on ${formatNumber(gap.split.decodeGpus)}, which takes an orchestrator and not one command.`;
    case 'compiled':
      return 'The build steps differ by release: follow the documentation of the release that you have pinned.';
    case 'own-engine':
      return 'Start it as you did for the run that you measured.';
    case 'needs-mpi':
      return `${engine.name} spans machines through MPI, so there is no Docker or Kubernetes form.`;
    case 'no-image':
      return `No ${engine.name} image is known for the ${gpu.name}.`;
  }
}
