import { median } from './figures.ts';

export const PASSES = 3;

/**
 * Measures everyone in turn, several times over. A shared machine's speed drifts by the minute, so each figure is
 * compared with the faster peer's in the same pass, and the ratio is the median of those, with their range.
 */
export async function sideBySide<Name, Figure extends string>(
  ours: Name[],
  peers: Name[],
  compared: NoInfer<Figure>,
  measure: (name: Name) => Promise<Record<Figure, number>>,
) {
  const results = [...ours, ...peers].map((name) => ({ name, passes: [] as Record<Figure, number>[] }));
  for (let pass = 0; pass < PASSES; pass++)
    for (const { name, passes } of results) passes.push(await measure(name));

  const best = (pass: number) =>
    Math.min(...results.slice(ours.length).map(({ passes }) => passes[pass]?.[compared] ?? Infinity));
  return results.map(({ name, passes }) => {
    const ratios = passes.map((figures, pass) => figures[compared] / best(pass));
    const [middle, low, high] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((one) =>
      one.toFixed(2),
    );
    // Every pass has the same figures.
    const figures = Object.keys(passes[0] ?? {}) as Figure[];
    const medians = Object.fromEntries(
      figures.map((figure) => [figure, median(passes.map((one) => one[figure]))]),
    ) as Record<Figure, number>;
    return { name, passes, medians, ratio: `${middle} (${low} to ${high})` };
  });
}
