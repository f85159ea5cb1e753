import type { Metadata } from 'next';
import { SiteFrame } from '@/components/site-frame';

export const metadata: Metadata = { title: 'No such page' };

export default function NotFound() {
  return (
    <SiteFrame>
      <div className="card mx-auto my-8 max-w-xl space-y-3 p-5">
        <h1 className="text-lg font-semibold">There is no page at this address</h1>
        <p>
          <a className="link" href="/">
            Open the calculator
          </a>
        </p>
      </div>
    </SiteFrame>
  );
}
