/** What every server under test is given, so that each does the same job. */
export const INSTRUCTIONS = 'You help customers of a shop for camping gear.';
export const QUESTION = 'Where is my order ORD-1001?';
export const EARLIER_ANSWER = 'It has shipped, and should be with you on Friday. '.repeat(8);

const SUBJECTS = 'invoice coupon wishlist review warranty gift subscription store stock size'.split(' ');
const VERBS = ['list', 'read', 'count', 'compare', 'explain'];

/** `get_order` first, and then others that are never called. Each takes an `orderId`. */
export const toolSpecs = (count: number) =>
  Array.from({ length: count }, (_, index) => {
    if (index === 0) return { name: 'get_order', description: 'Look up where an order is.' };
    const [verb, subject] = [VERBS[index % 5], SUBJECTS[Math.floor(index / 5) % 10]];
    return {
      name: `${verb}_${subject}_${index}`,
      description: `Use this to ${verb} a ${subject} of kind ${index}.`,
    };
  });

export const lookUpOrder = ({ orderId }: { orderId: string }) => ({
  orderId,
  status: 'shipped',
  total: '$42.00',
});

export const settings = {
  baseURL: process.env.BENCH_PROVIDER ?? '',
  tools: toolSpecs(Number(process.env.BENCH_TOOLS ?? 1)),
};

export const IDENTITY_SECRET = 'identity-secret-for-the-benchmark-only';
export const AGENT_SECRET = 'agent-secret-for-the-benchmark-only';
