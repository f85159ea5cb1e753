export interface Point {
  x: number;
  y: number;
}

export interface LegendEntry {
  name: string;
  colour: string;
}

export interface Series extends LegendEntry {
  points: Point[];
  /** Dashes mean that nobody measured it. */
  isDashed?: boolean;
  /** Its figures are read out rounded, as a dashed line's are. */
  isEstimate?: boolean;
  /** Each point holds until the next. */
  isStepped?: boolean;
  /** Dots mean measured points. The read-out gives no figure between them. */
  hasDots?: boolean;
  /** A character in each dot, which tells lines of one colour apart. */
  dotLabel?: string;
  /** A ringed point, such as where the plan runs. */
  mark?: Point;
}

export interface Axis {
  title: string;
  format(value: number): string;
  /** A shorter form for the ticks. */
  formatTick?(value: number): string;
  /** What `format` multiplies a value by, such as an exchange rate. Ticks are round as shown. */
  shownPerUnit?: number;
  isLog?: boolean;
  /** A linear axis starts at zero unless it is zoomed in on its values. */
  isZoomed?: boolean;
  /** It counts things, such as months, so no tick falls between two of them. */
  isWhole?: boolean;
  /** A labelled line across the chart at this value. */
  guide?: { at: number; label: string };
}

export interface LinePlot {
  series: Series[];
  x: Axis;
  y: Axis;
  /** A labelled point, such as a break-even. */
  callout?: Point & { label: string };
}

export interface BarRow {
  name: string;
  /** A few words under the name. */
  note?: string;
  /** By series. Null where the row has none. */
  values: Record<string, number | null>;
}

export interface BarPlot {
  rows: BarRow[];
  /** `format` is for a series that is read out otherwise than the axis has it. */
  series: (LegendEntry & Partial<Pick<Axis, 'format'>>)[];
  x: Axis;
  /** End to end, where they would lie side by side. */
  isStacked?: boolean;
}
