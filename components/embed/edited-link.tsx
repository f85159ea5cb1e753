import { linkTo } from '@/lib/link/link';
import { usePinned, usePlan } from '../store';
import { OpenAnchor } from './open-anchor';

export const EditedLink = ({ origin }: { origin: string }) => (
  <OpenAnchor href={origin + linkTo(usePlan().scenario, usePinned())} />
);
