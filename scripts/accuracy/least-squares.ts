/** Errors beyond this, in natural logarithms, count linearly, so that a broken run cannot steer the fit. */
const HUBER_LIMIT = 0.1;
const ITERATIONS = 25;
const MAX_STEP = 0.7;

export const robustWeight = (residual: number): number => Math.min(1, HUBER_LIMIT / Math.abs(residual));

const at = (values: ArrayLike<number>, index: number): number => values[index] ?? 0;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += at(a, i) * at(b, i);
  return total;
}

/** A weighted linear least-squares problem, built one observation at a time. */
export class NormalEquations {
  private readonly matrix: Float64Array;
  private readonly vector: Float64Array;

  constructor(private readonly size: number) {
    this.matrix = new Float64Array(size * size);
    this.vector = new Float64Array(size);
  }

  add(slopes: ArrayLike<number>, residual: number, weight: number): void {
    const { size, matrix, vector } = this;
    for (let i = 0; i < size; i++) {
      const weighted = weight * at(slopes, i);
      vector[i] = at(vector, i) + weighted * residual;
      for (let j = i; j < size; j++) matrix[i * size + j] = at(matrix, i * size + j) + weighted * at(slopes, j);
    }
  }

  /** The step that best fits the observations while `stiffness` pulls each of `offsets` back to 0. Call it once. */
  solve(offsets: ArrayLike<number>, stiffness: number): number[] {
    const { size, matrix, vector } = this;
    for (let i = 0; i < size; i++) {
      matrix[i * size + i] = at(matrix, i * size + i) + stiffness;
      vector[i] = at(vector, i) - stiffness * at(offsets, i);
    }
    // The matrix is symmetric and positive definite, so elimination needs only its upper half and no pivoting.
    for (let i = 0; i < size; i++) {
      for (let row = i + 1; row < size; row++) {
        const ratio = at(matrix, i * size + row) / at(matrix, i * size + i);
        for (let j = row; j < size; j++)
          matrix[row * size + j] = at(matrix, row * size + j) - ratio * at(matrix, i * size + j);
        vector[row] = at(vector, row) - ratio * at(vector, i);
      }
    }
    const step = new Array<number>(size).fill(0);
    for (let i = size - 1; i >= 0; i--) {
      step[i] = (at(vector, i) - dot(step, matrix.subarray(i * size, (i + 1) * size))) / at(matrix, i * size + i);
    }
    return step.map((value) => Math.max(-MAX_STEP, Math.min(MAX_STEP, value)));
  }
}

export interface Observation {
  /** Terms that should add up to the measurement, once each has its factor. */
  terms: number[];
  measured: number;
  weight: number;
}

/** Adds an observation to a Gauss-Newton step on the logarithms of the factors. */
export function addObservation(
  equations: NormalEquations,
  { terms, measured, weight }: Observation,
  factors: number[],
): void {
  const predicted = dot(terms, factors);
  const residual = Math.log(measured / predicted);
  const shares = terms.map((term, i) => (term * at(factors, i)) / predicted);
  equations.add(shares, residual, weight * robustWeight(residual));
}

/** Positive factors, one a term, that minimise the relative error. `stiffness` pulls each towards 1. */
export function fitFactors(observations: readonly Observation[], size: number, stiffness: number): number[] {
  let logs = new Array<number>(size).fill(0);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const factors = logs.map(Math.exp);
    const equations = new NormalEquations(size);
    for (const observation of observations) addObservation(equations, observation, factors);
    const step = equations.solve(logs, stiffness);
    logs = logs.map((value, i) => value + at(step, i));
  }
  return logs.map(Math.exp);
}
