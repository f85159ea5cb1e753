import { z } from 'zod';
import type { Plan } from '../plan/plan';
import { compileTaxSchema, reportCompileTax } from './report-compile-tax';
import { existingGpusSchema, reportExistingGpus } from './report-existing-gpus';
import { forecastSchema, reportForecast } from './report-forecast';
import { hostingSchema, reportHosting } from './report-hosting';
import { optionsSchema, reportOptions } from './report-options';
import { reportTraffic, trafficSchema } from './report-traffic';
import { reportVerdict, verdictSchema } from './report-verdict';

// Each part of the answer has a file, with its schema beside the function that fills it.

export const reportSchema = z.strictObject({
  ...verdictSchema.shape,
  ...trafficSchema.shape,
  ...hostingSchema.shape,
  forecast: forecastSchema,
  compileTax: compileTaxSchema,
  existingGpus: existingGpusSchema,
  ...optionsSchema.shape,
});

/** A plan as plain JSON. Money is in US dollars; unknown is null. */
export const reportPlan = (plan: Plan): z.infer<typeof reportSchema> => ({
  ...reportVerdict(plan),
  ...reportTraffic(plan),
  ...reportHosting(plan),
  forecast: reportForecast(plan),
  compileTax: reportCompileTax(plan),
  existingGpus: reportExistingGpus(plan),
  ...reportOptions(plan),
});
