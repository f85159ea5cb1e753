import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Tokenbill', template: '%s · Tokenbill' },
  description: 'What serving an open LLM costs per million tokens, and whether to run vLLM, SGLang or TensorRT-LLM.',
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
