import { CostWidget } from '@/components/embed/cost-widget';
import { type RouteProps, WidgetPage, widgetMetadata } from '../widget-page';

export const generateMetadata = widgetMetadata('cost');

export default function CostPage({ searchParams }: RouteProps) {
  return (
    <WidgetPage id="cost" searchParams={searchParams}>
      <CostWidget />
    </WidgetPage>
  );
}
