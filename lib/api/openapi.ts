import { z } from 'zod';
import { MAX_SCENARIO_BYTES } from '../scenario/parse';
import { scenarioSchema } from '../scenario/schema';
import { answerSchema } from './answer';
import { comparedModelSchema } from './compare';
import { optionSchema } from './report-options';
import { linkRequestSchema, refusalSchema } from './request';

const REQUESTS = { Scenario: scenarioSchema, Link: linkRequestSchema };
const RESPONSES = {
  Answer: answerSchema,
  Option: optionSchema,
  Models: z.array(comparedModelSchema),
  Refusal: refusalSchema,
};
const SCHEMAS = { ...REQUESTS, ...RESPONSES };

const pathOf = (name: string): string => `#/components/schemas/${name}`;
const ref = (name: keyof typeof SCHEMAS) => ({ $ref: pathOf(name) });
const json = (schema: object) => ({ 'application/json': { schema } });

/** A later release may add fields to a response, so a client that is made from this document must allow them. */
const opened = (schema: object): object =>
  JSON.parse(JSON.stringify(schema, (key, value) => (key === 'additionalProperties' && !value ? undefined : value)));

function componentSchemas() {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { io: 'input', uri: pathOf });
  // An `$id` would make each schema a document of its own, in which the others cannot be found.
  return Object.fromEntries(
    Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [
      name,
      name in RESPONSES ? opened(schema) : schema,
    ]),
  );
}

const operation = (command: string, summary: string, result: keyof typeof SCHEMAS) => ({
  post: {
    operationId: command,
    summary,
    requestBody: { required: true, content: json({ oneOf: [ref('Scenario'), ref('Link')] }) },
    responses: {
      200: { description: `What \`tokenbill ${command} --json\` prints`, content: json(ref(result)) },
      400: { description: 'The scenario or the link cannot be read', content: json(ref('Refusal')) },
      413: { description: `The body is over ${MAX_SCENARIO_BYTES} bytes`, content: json(ref('Refusal')) },
    },
  },
});

export function openApiDocument(version: string) {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Tokenbill',
      version,
      description: 'What serving an open LLM costs, and which engine to run. Money is in US dollars. Unknown is null.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    paths: {
      '/api/v1/plan': operation('plan', 'Price a scenario and choose an engine', 'Answer'),
      '/api/v1/compare': operation(
        'compare',
        "Price a scenario's traffic on its model and those in `compareWith`",
        'Models',
      ),
    },
    components: { schemas: componentSchemas() },
  };
}
