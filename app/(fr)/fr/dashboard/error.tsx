'use client';

import type { ReactNode } from 'react';
import { Broken } from '@/app/_dashboard/broken';

export default function ErrorPage(): ReactNode {
  return <Broken language="fr" />;
}
