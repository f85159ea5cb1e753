/** Errors beyond this, in natural logarithms, count linearly, so that a broken run cannot steer the fit. */
const HUBER_LIMIT = 0.1;
const ITERATIONS = 15;
const MAX_STEP = 0.7;

const at = (values: Float64Array, index: number): number => values[index] ?? 0;

export interface Observation {
  /** Terms that should add up to the measurement, once each has its factor. */
  terms: number[];
  measured: number;
  weight: number;
}

/** One Gauss-Newton step on the logarithms of the factors, built one observation at a time. */
export class NormalEquations {
  private readonly matrix: Float64Array;
  private readonly vector: Float64Array;
  private readonly shares: Float64Array;

  constructor(private readonly size: number) {
    this.matrix = new Float64Array(size * size);
    this.vector = new Float64Array(size);
    this.shares = new Float64Array(size);
  }

  add({ terms, measured, weight }: Observation, factors: number[]): void {
    const { size, matrix, vector, shares } = this;
    let predicted = 0;
    for (let i = 0; i < size; i++) {
      shares[i] = (terms[i] ?? 0) * (factors[i] ?? 0);
      predicted += at(shares, i);
    }
    const residual = Math.log(measured / predicted);
    const robustWeight = weight * Math.min(1, HUBER_LIMIT / Math.abs(residual));
    for (let i = 0; i < size; i++) {
      const slope = (robustWeight * at(shares, i)) / predicted;
      vector[i] = at(vector, i) + slope * residual;
      const scale = slope / predicted;
      for (let j = i; j < size; j++) matrix[i * size + j] = at(matrix, i * size + j) + scale * at(shares, j);
    }
  }

  /** The step that best fits the observations while `stiffness` pulls each of `offsets` back to 0. Call it once. */
  solve(offsets: number[], stiffness: number): number[] {
    const { size, matrix, vector } = this;
    for (let i = 0; i < size; i++) {
      matrix[i * size + i] = at(matrix, i * size + i) + stiffness;
      vector[i] = at(vector, i) - stiffness * (offsets[i] ?? 0);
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
    for (let i = size - 1; i >= 0; i--) {
      for (let j = i + 1; j < size; j++) vector[i] = at(vector, i) - at(matrix, i * size + j) * at(vector, j);
      vector[i] = at(vector, i) / at(matrix, i * size + i);
    }
    return [...vector].map((value) => Math.max(-MAX_STEP, Math.min(MAX_STEP, value)));
  }
}

/** Positive factors, one a term, that minimise the relative error. `stiffness` pulls each towards 1. */
export function fitFactors(observations: readonly Observation[], size: number, stiffness: number): number[] {
  let logs = new Array<number>(size).fill(0);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const factors = logs.map(Math.exp);
    const equations = new NormalEquations(size);
    for (const observation of observations) equations.add(observation, factors);
    const step = equations.solve(logs, stiffness);
    logs = logs.map((value, i) => value + (step[i] ?? 0));
  }
  return logs.map(Math.exp);
}
