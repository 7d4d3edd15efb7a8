import type { ReactNode } from 'react';
import '@/app/styles/base.css';

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="fr-CA">
      <body>{children}</body>
    </html>
  );
}
