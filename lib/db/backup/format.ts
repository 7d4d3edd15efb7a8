// A backup is lines of JSON: a header, batches of rows, and a checksum of all the lines before it.
import { z } from 'zod';
import { accounts, apiKeys, auditEvents, credentials, invitations, usage, users } from '@/lib/db/schema/accounts';
import { registryAgents, secrets } from '@/lib/db/schema/service';

/** Raise it when a migration renames or drops any of these tables' columns, or adds one with no default. */
export const BACKUP_FORMAT = 1;

/**
 * What cannot be imported again, each table after those that it refers to. Sessions and reset links are left out, so
 * that a restore never revives one that has been ended.
 */
export const KEPT_TABLES = [
  users,
  credentials,
  accounts,
  apiKeys,
  usage,
  auditEvents,
  invitations,
  secrets,
  registryAgents,
];

/** All that every format must have in its first line. */
export const stampSchema = z.object({ unmap: z.literal('backup'), format: z.int().positive() });

export const headerSchema = stampSchema.extend({
  release: z.string(),
  createdAt: z.iso.datetime(),
  /** The imports and layers that were in service. Their rows are not in the backup. */
  datasets: z.array(z.string()),
});

export const batchSchema = z.object({ table: z.string(), rows: z.array(z.record(z.string(), z.unknown())).min(1) });

export const endSchema = z.object({ sha256: z.string() });

export type BackupHeader = z.infer<typeof headerSchema>;

export type Batch = z.infer<typeof batchSchema>;
