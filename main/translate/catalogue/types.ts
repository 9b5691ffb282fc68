/** What a name is about. In a SYCL port, each topic is one support header. */
export type Topic = string;

export interface CudaName {
  name: string;
  topic: Topic;
  /** The counterpart in a SYCL port. */
  sycl: string;
}

function snakeCase(name: string): string {
  return name
    .replace(/^(__|cuda|cu(?=[A-Z])|nvtx)/, '')
    .replace(/([123])D/g, '_$1d')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1_$2')
    .toLowerCase();
}

/** `a{b,c}` stands for `ab` and `ac`. */
function expand(pattern: string): string[] {
  const braces = /\{([^}]*)\}/.exec(pattern);
  if (!braces) return [pattern];
  return braces[1].split(',').flatMap((choice) => expand(pattern.replace(braces[0], choice)));
}

/**
 * Reads a list of `name` and `name=counterpart`, parted by white space. A counterpart is in the support namespace
 * unless it names another, and defaults to the name in snake case without CUDA's prefix. Braces give alternatives;
 * where both sides have them, they pair up in order.
 */
export function topic(title: Topic, list: string): CudaName[] {
  return list
    .trim()
    .split(/\s+/)
    .flatMap((row) => {
      const [names, counterparts] = row.split('=').map(expand);
      return names.map((name, position) => {
        const sycl = counterparts?.[position % counterparts.length] ?? snakeCase(name);
        return { name, topic: title, sycl: /^\w+::/.test(sycl) ? sycl : `pw::${sycl}` };
      });
    });
}
