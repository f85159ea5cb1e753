import { minBy } from '../../base/collections';
import { architectureKey } from '../../catalog/architecture';
import { MODELS } from '../../catalog/catalog';
import type { Model } from '../../catalog/schema';
import { CALIBRATION } from '../../performance/calibration';

/** What makers and quantisers add to a model's name. */
const STOCK_WORDS =
  /\b(meta|nvidia|instruct|it|chat|base|hf|bf16|(nv|mx)?fp[48]|int[48]|w\da\d+|[48]bit|awq|gptq|dynamic|v\d\.\d$)\b/g;

const bareName = (name: string): string =>
  (name.split('/').at(-1) ?? '')
    .toLowerCase()
    .replace(STOCK_WORDS, '')
    .replace(/[^a-z0-9]/g, '');

const isNamed = ({ id, huggingFaceId = id }: Model, name: string): boolean =>
  [id, huggingFaceId].some((known) => bareName(known) === bareName(name));

export const modelsLike = (model: Model): Model[] =>
  MODELS.filter((other) => architectureKey(other) === architectureKey(model));

/** Of the catalogue's models with this architecture: the one most like the config, else the one that was measured. */
export function twinOf(model: Model): Model | undefined {
  return minBy(modelsLike(model), (twin) => [
    Number(!isNamed(twin, model.name)),
    Number(twin.maxContextTokens !== model.maxContextTokens),
    Number(!CALIBRATION.measuredModels.includes(twin.id)),
    Number(twin.defaultPrecision !== model.defaultPrecision),
  ]);
}

/** Nothing shows other weights than the twin's: no added tokens or name of its own. Makers vary the context themselves. */
export function isStock(model: Model, twin: Model, statedName: string | undefined): boolean {
  return model.vocabSize <= twin.vocabSize && (statedName === undefined || isNamed(twin, statedName));
}
