import { type CudaName, topic } from './types';

const byName = (...lists: CudaName[][]): ReadonlyMap<string, CudaName> =>
  new Map(lists.flat().map((entry) => [entry.name, entry]));

/** Names that stay as they are in another namespace. */
const keptIn = (namespace: string, title: string, list: string): CudaName[] =>
  topic(title, list).map((entry) => ({ ...entry, sycl: `${namespace}::${entry.name}` }));

/** What follows `cub::`. */
export const CUB_TO_SYCL = byName(
  topic(
    'errors',
    'Sum=sycl::plus<> Min=sycl::minimum<> Max=sycl::maximum<> Equality=std::equal_to<> Inequality=std::not_equal_to<> Difference=std::minus<>',
  ),
  topic(
    'group_algorithms',
    `Block{Reduce,Scan}=group_{reduce,scan} Block{Reduce,Scan}Algorithm=group_method
    BLOCK_REDUCE_{RAKING,RAKING_COMMUTATIVE_ONLY,WARP_REDUCTIONS}=any_group_method
    BLOCK_SCAN_{RAKING,RAKING_MEMOIZE,WARP_SCANS}=any_group_method`,
  ),
  topic(
    'group_items',
    `Block{Load,Store,Exchange,RadixSort}=group_{load,store,exchange,radix_sort} NullType=no_value
    Block{AdjacentDifference,Discontinuity}=group_neighbours Block{Load,Store}Algorithm=arrangement
    BLOCK_{LOAD,STORE}_{DIRECT,VECTORIZE}=blocked_items BLOCK_{LOAD,STORE}_STRIPED=striped_items
    BLOCK_{LOAD,STORE}_{TRANSPOSE,WARP_TRANSPOSE,WARP_TRANSPOSE_TIMESLICED}=transposed_items
    {Load,Store}Direct{Blocked,Striped,WarpStriped}={load,store}_{blocked,striped,sub_group_striped}`,
  ),
  topic('sub_group_algorithms', 'Warp{Reduce,Scan}=sub_group_{reduce,scan} LaneId=lane_id'),
  topic(
    'device_wide',
    'Device{Reduce,Scan,Select,RadixSort}=device_{reduce,scan,select,radix_sort} DoubleBuffer=double_buffer',
  ),
);

/** The functions of CUB's device-wide classes that the counterparts have. */
export const CUB_DEVICE_FUNCTION =
  /^(?:Reduce|Sum|Min|Max|(?:In|Ex)clusive(?:Scan|Sum)|If|Flagged|Unique|Sort(?:Keys|Pairs)(?:Descending)?)$/;

/** The functions of CUB's block and warp classes that the counterparts lack. */
export const CUB_MISSING_MEMBER =
  /^(?:(?:Head|Tail)Segmented(?:Sum|Reduce)|FlagHeadsAndTails|Subtract(?:Left|Right)PartialTile|ScatterToStriped(?:Guarded|Flagged))$/;

/** What follows `thrust::`. */
export const THRUST_TO_SYCL = byName(
  keptIn(
    'std',
    'iterators',
    `advance distance next prev iterator_traits swap min max bit_{and,or,xor} logical_{and,not,or} divides minus modulus
    multiplies negate plus {,not_}equal_to {greater,less}{,_equal} get {make_,}{pair,tuple} tie tuple_{element,size}`,
  ),
  keptIn(
    'pw::dpl',
    'iterators',
    `maximum minimum identity square {un,bin}ary_function iterator_{difference,value} raw_pointer_cast
    device_{ptr,reference,pointer_cast,malloc,free} {make_,}{counting,constant,discard,reverse,zip,transform,permutation}_iterator`,
  ),
  keptIn('pw::dpl', 'containers', 'device_vector host_vector'),
  keptIn(
    'pw::dpl',
    'algorithms',
    `device host seq adjacent_difference {all,any,none}_of binary_search {lower,upper}_bound copy{,_n,_if} count{,_if} equal
    fill{,_n} find{,_if,_if_not} for_each{,_n} gather scatter inner_product is_sorted {max,min,minmax}_element merge mismatch
    {,stable_}partition reduce{,_by_key} remove{,_copy}{,_if} replace{,_if} reverse{,_copy} sequence tabulate swap_ranges
    {in,ex}clusive_scan{,_by_key} set_{difference,intersection,union} {,stable_}sort{,_by_key} transform{,_reduce}
    transform_{in,ex}clusive_scan unique{,_copy,_by_key}`,
  ),
);

/** Names of Thrust's that have no counterpart, for code that opens its namespace and so does not qualify them. */
export const THRUST_MISSING =
  /^(?:default_random_engine|(?:uniform_(?:int|real)|normal)_distribution|generate(?:_n)?|shuffle|complex|universal_vector|(?:gather|scatter|transform)_if|merge_by_key|partition_copy|device_(?:new|delete))$/;
