import { median } from '../load/figures.ts';

export async function timeEach(runs: number, work: (run: number) => unknown): Promise<number[]> {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return times;
}

export const medianMs = async (runs: number, work: (run: number) => unknown) =>
  median(await timeEach(runs, work));
