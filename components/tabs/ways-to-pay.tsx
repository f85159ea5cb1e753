import { Results } from '../calculator/stale';
import { Forecast } from '../hosting/forecast';
import { HostingPanel } from '../hosting/hosting-panel';

export function WaysToPay() {
  return (
    <Results>
      <HostingPanel />
      <Forecast />
    </Results>
  );
}
