import { geocodeSearch } from '@/lib/operations/geocoding';
import { SKILLS } from '@/lib/operations/table';
import type { Origins } from '@/lib/well-known';
import type { AgentCard } from './card-schema';
import type { Street } from './example-street';

/** It moves whenever the skills or the ways to authenticate change. */
export const CARD_VERSION = '1.1.0';

export function agentCard({ siteUrl, apiUrl }: Origins, street: Street): AgentCard {
  return {
    name: 'unmap',
    description:
      'Geocoding, routing and boundary data for Canada. Call a skill with one data part, {"skill": "<id>", ...arguments}; points are [longitude, latitude]. A message with only text is searched as a place name or address.',
    version: CARD_VERSION,
    provider: { organization: 'unmap', url: siteUrl },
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
      // Text is only ever searched as a place.
      inputModes: name === geocodeSearch.name ? undefined : ['application/json'],
      examples: skill.examples(street).map((args) => JSON.stringify({ skill: name, ...args })),
    })),
  };
}
