import { z } from 'zod';
import { FRENCH_REFERENCE, REFERENCE_TEXT } from '@/content/interface/reference';
import { unique } from '@/lib/collections';
import type { Street } from '@/lib/discovery/example-street';
import { fitsQuery, type Parameter, parametersOf } from '@/lib/discovery/openapi/rest';
import type { JsonSchema } from '@/lib/discovery/openapi/schemas';
import type { Operation } from '@/lib/operations/operation';
import { OPERATIONS } from '@/lib/operations/table';
import type { Language } from './pages';
import { type Endpoint, restCommand } from './requests';
import { escapeMarkdown, table } from './tables';

export function endpointOf({ name, rest: { path, methods, names = {} } }: Operation): Endpoint {
  return { name, path, method: methods[0] ?? 'GET', names };
}

const code = (text: unknown): string => `\`${text}\``;

function typeOf({ type, items, enum: choices, minimum, maximum }: JsonSchema, language: Language): string {
  const text = REFERENCE_TEXT[language];
  if (choices) return choices.map(code).join(', ');
  if (typeof items === 'object' && !Array.isArray(items))
    return `${text.listOf} ${typeOf({ ...items, minimum: undefined }, language)}`;
  return minimum === undefined || Number(maximum) > 1e6 ? code(type) : `${code(type)}, ${minimum}–${maximum}`;
}

function replyOf({ output, rest }: Operation, language: Language): string {
  const text = REFERENCE_TEXT[language];
  if (rest.mediaType) return `${code(rest.mediaType)}.`;
  let schema: JsonSchema = z.toJSONSchema(output, { unrepresentable: 'any' });
  const isList = schema.type === 'array';
  while (typeof schema.items === 'object' && !Array.isArray(schema.items)) schema = schema.items;
  return `${isList ? text.listWith : text.objectWith} ${Object.keys(schema.properties ?? {})
    .map(code)
    .join(', ')}.`;
}

function entry(operation: Operation, language: Language, apiUrl: string, street: Street): string {
  const { name, title, description, rest, skill } = operation;
  const text = REFERENCE_TEXT[language];
  const say = (english = ''): string =>
    escapeMarkdown(language === 'fr' ? (FRENCH_REFERENCE[english] ?? english) : english);
  const parameters = parametersOf(operation, street);
  const row = (parameter: Parameter): string[] => {
    const note = parameter.isRequired
      ? text.required
      : rest.methods.includes('GET') && !fitsQuery(parameter)
        ? text.postOnly
        : '';
    return [
      `${code(parameter.name)}${note && ` (${note})`}`,
      typeOf(parameter.schema, language),
      say(parameter.schema.description),
    ];
  };
  const example = Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter.example]));
  const command = restCommand(apiUrl, { ...endpointOf(operation), names: {} }, example);
  return [
    `### ${say(title)}`,
    `${rest.methods.map((method) => code(`${method} ${rest.path}`)).join(', ')}${skill ? ` · ${text.skill} ${code(name)}` : ''}`,
    say(description),
    ...(parameters.length > 0 ? [table(text.columns, parameters.map(row))] : []),
    `\`\`\`sh\n${command}${rest.mediaType ? ' --output tile.mvt' : ''}\n\`\`\``,
    `${text.reply} ${replyOf(operation, language)}`,
  ].join('\n\n');
}

/** Every operation in the table, as Markdown. */
export function apiReference(language: Language, apiUrl: string, street: Street): string {
  return unique(OPERATIONS.map(({ service }) => service))
    .flatMap((service) => [
      `## ${REFERENCE_TEXT[language].services[service] ?? service}`,
      ...OPERATIONS.filter((operation) => operation.service === service).map((operation) =>
        entry(operation, language, apiUrl, street),
      ),
    ])
    .join('\n\n');
}
