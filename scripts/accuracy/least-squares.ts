import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** Errors beyond this, in natural logarithms, count linearly, so that a broken run cannot steer the fit. */
const HUBER_LIMIT = 0.1;
const ITERATIONS = 15;
const MAX_STEP = 0.7;

export const at = (values: Float64Array, index: number): number => values[index] ?? 0;

export const limited = (step: number): number => Math.max(-MAX_STEP, Math.min(MAX_STEP, step));

export interface Observation {
  /** Terms that should add up to the measurement, once each has its factor. */
  terms: number[];
  measured: number;
  weight: number;
}

/** The equations of one Gauss-Newton step on the logarithms of the factors. The matrix is stored by rows. */
export function normalEquations(observations: readonly Observation[], logs: Float64Array) {
  const size = logs.length;
  const factors = logs.map(Math.exp);
  const matrix = new Float64Array(size * size);
  const vector = new Float64Array(size);
  const shares = new Float64Array(size);
  for (const { terms, measured, weight } of observations) {
    let predicted = 0;
    for (let i = 0; i < size; i++) predicted += (terms[i] ?? 0) * at(factors, i);
    for (let i = 0; i < size; i++) shares[i] = ((terms[i] ?? 0) * at(factors, i)) / predicted;
    const residual = Math.log(measured / predicted);
    const robustWeight = weight * Math.min(1, HUBER_LIMIT / Math.abs(residual));
    for (let i = 0; i < size; i++) {
      const slope = robustWeight * at(shares, i);
      vector[i] = at(vector, i) + slope * residual;
      for (let j = i; j < size; j++) matrix[i * size + j] = at(matrix, i * size + j) + slope * at(shares, j);
    }
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) matrix[i * size + j] = at(matrix, j * size + i);
  return { matrix, vector };
}

/** Positive factors, one a term, that minimise the relative error. `stiffness` pulls each towards 1. */
export function fitFactors(observations: readonly Observation[], size: number, stiffness: number): number[] {
  let logs = new Float64Array(size);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const { matrix, vector } = normalEquations(observations, logs);
    const stiffened = Matrix.from1DArray(size, size, matrix).add(Matrix.eye(size, size, stiffness));
    const pull = Matrix.columnVector(logs.map((value, i) => at(vector, i) - stiffness * value));
    const step = new CholeskyDecomposition(stiffened).solve(pull);
    logs = logs.map((value, i) => value + limited(step.get(i, 0)));
  }
  return Array.from(logs, Math.exp);
}
