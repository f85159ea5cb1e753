'use client';

import { Button } from '@/components/ui/button';

export default function ErrorPage({ error }: { error: Error }) {
  return (
    <main className="card mx-auto my-8 max-w-xl space-y-3 p-5">
      <h1 className="text-lg font-semibold">Tokenbill could not show this page</h1>
      <p className="text-muted">{error.message}</p>
      <p>Your scenario is still in the address bar.</p>
      <Button onClick={() => window.location.reload()}>Try again</Button>
    </main>
  );
}
