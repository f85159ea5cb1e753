import '../base/zod-config';
import { z } from 'zod';
import { PRECISIONS } from './precision';

export const id = z.string().regex(/^[a-z0-9][a-z0-9.-]*$/);
export const text = z.string().min(1);
export const positive = z.number().positive();
export const count = z.int().positive();
export const precisionSchema = z.enum(PRECISIONS);
