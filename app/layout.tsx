import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ABOUT } from '@/lib/wording/summary';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Tokenbill', template: '%s · Tokenbill' },
  description: ABOUT,
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
