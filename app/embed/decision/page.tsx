import { DecisionWidget } from '@/components/embed/decision-widget';
import { type RouteProps, WidgetPage, widgetMetadata } from '../widget-page';

export const generateMetadata = widgetMetadata('decision');

export default function DecisionPage({ searchParams }: RouteProps) {
  return (
    <WidgetPage id="decision" searchParams={searchParams}>
      <DecisionWidget />
    </WidgetPage>
  );
}
