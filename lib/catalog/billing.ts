export const BILLING_KINDS = ['on-demand', 'spot', 'reserved', 'marketplace'] as const;
export type BillingKind = (typeof BILLING_KINDS)[number];
