import { filterSamples, findSample, listSamples, type Sample, type SampleFilter, sampleReadme } from '../../samples';

export type Checkout = { checkout?: string };

let listed: (Checkout & { samples: Sample[] }) | undefined;

/** A checkout is walked when the browser opens, and not again for each letter that is typed. */
export function samples({ checkout, ...filter }: SampleFilter & Checkout): Sample[] {
  if (!listed || listed.checkout !== checkout || !Object.values(filter).some(Boolean)) {
    listed = { checkout, samples: listSamples(checkout) };
  }
  return filterSamples(listed.samples, filter);
}

export function readme({ id, checkout }: { id: string } & Checkout): string {
  return sampleReadme(listed?.samples.find((sample) => sample.id === id) ?? findSample(id, checkout));
}
