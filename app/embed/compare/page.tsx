import { CompareWidget } from '@/components/embed/compare-widget';
import { type RouteProps, WidgetPage, widgetMetadata } from '../widget-page';

export const generateMetadata = widgetMetadata('compare');

export default function ComparePage({ searchParams }: RouteProps) {
  return (
    <WidgetPage id="compare" searchParams={searchParams}>
      <CompareWidget />
    </WidgetPage>
  );
}
