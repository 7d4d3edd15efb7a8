import { minBy } from '@/lib/collections';
import type { Dataset } from '@/lib/db/live-data';
import type { Point } from '@/lib/geo/point';
import { SKILLS } from '@/lib/operations/table';

/** It moves whenever the skills or the ways to authenticate change. */
export const CARD_VERSION = '1.0.0';

const ANY_STREET: [Point, Point] = [
  [-75.6998, 45.4215],
  [-75.6925, 45.4246],
];

export function agentCard({ siteUrl, apiUrl }: { siteUrl: string; apiUrl: string }, datasets: Dataset[]): object {
  // The examples must run here, so they are set on a street of the dataset that has the most to find around it.
  const richest = minBy(
    datasets.filter(({ counts, hasRoads }) => hasRoads && counts?.exampleStreet),
    ({ counts }) => -(counts?.pois ?? 0),
  );
  const street = richest?.counts?.exampleStreet ?? ANY_STREET;
  return {
    name: 'unmap',
    description:
      'Geocoding, routing and boundary data for Canada. Call a skill with one data part, {"skill": "<id>", ...arguments}; points are [longitude, latitude]. A message with only text is searched as a place name or address.',
    version: CARD_VERSION,
    documentationUrl: `${siteUrl}/docs/agents`,
    supportedInterfaces: [{ url: `${apiUrl}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { streaming: false, pushNotifications: false, extendedAgentCard: false },
    securitySchemes: {
      bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } },
      apiKey: { apiKeySecurityScheme: { location: 'header', name: 'X-API-Key' } },
    },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }, { schemes: { apiKey: { list: [] } } }],
    defaultInputModes: ['application/json', 'text/plain'],
    defaultOutputModes: ['text/plain', 'application/json'],
    skills: SKILLS.map(({ name, title, description, skill }) => ({
      id: name,
      name: title,
      description,
      tags: skill.tags,
      examples: skill.examples(street).map((args) => JSON.stringify({ skill: name, ...args })),
    })),
  };
}
