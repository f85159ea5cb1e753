import { onDemand } from '../ui/on-demand';

// Recharts is large, so only the `drawn-` files import it. Each fills a box of a fixed height.
export const Lines = onDemand(() => import('./drawn-lines').then((module) => module.DrawnLines));
export const Bars = onDemand(() => import('./drawn-bars').then((module) => module.DrawnBars));
export const Zones = onDemand(() => import('./drawn-zones').then((module) => module.DrawnZones));
