// One module, so that they arrive in one request.
export { FoldedInputs } from '../inputs/folded-inputs';
export { MeasuredShapes } from '../inputs/measured-shapes';
export { ShareBar } from '../share/share-bar';
export { Tabs } from '../tabs/tabs';
export { TrafficAnswer } from '../traffic/traffic-answer';
export { FinePrint } from './fine-print';
export { Presets } from './presets';
export { WaysCard } from './ways-card';
