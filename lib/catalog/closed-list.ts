import closedList from '../../data/closed-prices.json';
import type { ClosedList } from './price-schema';

export const CLOSED_LIST: ClosedList = closedList;

export const CLOSED_MODELS = Object.keys(CLOSED_LIST.models).map((id) => ({ id, name: id }));
