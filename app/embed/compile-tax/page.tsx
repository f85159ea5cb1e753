import { CompileTaxWidget } from '@/components/embed/compile-tax-widget';
import { type RouteProps, WidgetPage, widgetMetadata } from '../widget-page';

export const generateMetadata = widgetMetadata('compile-tax');

export default function CompileTaxPage({ searchParams }: RouteProps) {
  return (
    <WidgetPage id="compile-tax" searchParams={searchParams}>
      <CompileTaxWidget />
    </WidgetPage>
  );
}
