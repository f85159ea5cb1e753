/** Widest first. */
export const PRECISIONS = ['bf16', 'fp8', 'fp4', 'int4'] as const;
export type Precision = (typeof PRECISIONS)[number];

export const KV_PRECISIONS = ['bf16', 'fp8'] as const;
export type KvPrecision = (typeof KV_PRECISIONS)[number];

/** Bare values, without the scales that block formats add. */
export const BYTES_PER_VALUE: Record<Precision, number> = { bf16: 2, fp8: 1, fp4: 0.5, int4: 0.5 };

export const precisionName = (precision: Precision): string => precision.toUpperCase();
