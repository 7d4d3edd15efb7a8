// Every fixed discovery document, with the origin that it belongs on.
import { agentCard } from '@/lib/discovery/agent-card';
import type { AgentCard } from '@/lib/discovery/card-schema';
import { aiCatalog, apiCatalog, MEDIA_TYPES, serverCard } from '@/lib/discovery/catalogs';
import { exampleStreet, type Street } from '@/lib/discovery/example-street';
import { authGuide, markdownSkills, skillsIndex } from '@/lib/discovery/markdown';
import { openApiDocument } from '@/lib/discovery/openapi/document';
import { readSigningKey, type SigningKey, signCard } from '@/lib/discovery/signing';
import { type PublicDocument, publicDocument } from '@/lib/gateway/documents';
import type { Side } from '@/lib/gateway/hosts';
import { MCP_VERSIONS } from '@/lib/gateway/mcp';
import { type Origins, PATHS } from '@/lib/well-known';
import type { Deployment } from './deployment';

const JSON_TYPE = 'application/json';
/** An import changes the skills' examples, and so the digests in their index: the two must not be cached apart for long. */
const SKILLS_MAX_AGE = 60;

export interface Documents {
  card: AgentCard;
  /** A document with no `home` is on both origins. */
  byPath: Map<string, PublicDocument & { home?: Side }>;
}

async function build(origins: Origins, street: Street, key: SigningKey | undefined): Promise<Documents> {
  const unsigned = agentCard(origins, street);
  const card = key ? await signCard(unsigned, key, `${origins.apiUrl}${PATHS.keySet}`) : unsigned;
  const skills = markdownSkills(origins, street);
  const byPath: Documents['byPath'] = new Map();
  const add = (path: string, document: PublicDocument, home?: Side): unknown => byPath.set(path, { ...document, home });

  add(PATHS.agentCard, publicDocument(card, JSON_TYPE, key ? undefined : 0));
  if (key) add(PATHS.keySet, publicDocument({ keys: [key.publicJwk] }, MEDIA_TYPES.keySet));
  add(PATHS.apiCatalog, publicDocument(apiCatalog(origins), MEDIA_TYPES.apiCatalog));
  add(PATHS.aiCatalog, publicDocument(aiCatalog(origins), MEDIA_TYPES.aiCatalog));
  add(PATHS.openApi, publicDocument(openApiDocument(origins, street)), 'api');
  add(PATHS.auth, publicDocument(authGuide(origins, street), MEDIA_TYPES.markdown), 'api');
  add(PATHS.serverCard, publicDocument(serverCard(origins, MCP_VERSIONS), MEDIA_TYPES.serverCard), 'api');
  add(PATHS.skillsIndex, publicDocument(skillsIndex(origins, skills), JSON_TYPE, SKILLS_MAX_AGE), 'site');
  for (const { path, text } of skills) add(path, publicDocument(text, MEDIA_TYPES.markdown, SKILLS_MAX_AGE), 'site');
  return { card, byPath };
}

let signingKey: SigningKey | undefined;
let latest: { basis: string; documents: Documents } | undefined;

/** They are built again only when an import moves the examples. While the database is away, the last ones stand. */
export async function currentDocuments(deployment: Deployment): Promise<Documents> {
  const context = await deployment.context().catch(() => undefined);
  if (!context && latest) return latest.documents;
  signingKey ??= await readSigningKey(deployment.db).catch(() => undefined);
  const street = exampleStreet(context?.catalog.datasets ?? []);
  const basis = `${street} ${signingKey?.publicJwk.kid}`;
  if (latest?.basis !== basis) latest = { basis, documents: await build(deployment, street, signingKey) };
  return latest.documents;
}
