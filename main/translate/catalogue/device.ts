import { topic } from './types';

const SCALARS = '{char,uchar,short,ushort,int,uint,long,ulong,longlong,ulonglong,float,double}';
const MODES = '{rn,rz,ru,rd}';
const INTEGERS = '{int,uint,ll,ull}';
const SMALL_INTEGERS = '{short,ushort,int,uint,ll,ull}';
const HALF_MATHS = '{sqrt,rsqrt,rcp,exp,exp2,exp10,log,log2,log10,sin,cos,tanh,floor,ceil,trunc,rint}';
const HALF_ARITHMETIC = '{add,sub,mul,div,fma,neg,abs,min,max}';
const COMPARISONS = '{eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu}';

/** Types and functions of device code. Counterparts that take a rounding mode get it as a template argument. */
export const DEVICE_NAMES = [
  topic('vectors', `{,make_}${SCALARS}{1,2,3,4} {,make_}{double,long,ulong,longlong,ulonglong}4_{16a,32a}`),
  topic('work_item', '__{trap,brkpt}=trap __nanosleep=pause'),
  topic(
    'barriers',
    '__threadfence{,_block,_system}=fence_{device,group,system} __syncthreads_{count,and,or}=barrier_{count,all,any}',
  ),
  topic(
    'loads',
    '__ld{g,ca,cg,cs,lu,cv}={load_read_only,load,load_volatile,load,load,load_volatile} __st{wb,cg,cs,wt}=store',
  ),
  topic(
    'atomics',
    `atomic{Add,Sub,Min,Max,And,Or,Xor,Inc,Dec,Exch,CAS}=atomic_{add,sub,min,max,and,or,xor,increment,decrement,exchange,compare_exchange}
    atomic{Add,Sub,Min,Max,And,Or,Xor,Inc,Dec,Exch,CAS}_block=atomic_{add,sub,min,max,and,or,xor,increment,decrement,exchange,compare_exchange}<sycl::memory_scope::work_group>
    atomic{Add,Sub,Min,Max,And,Or,Xor,Inc,Dec,Exch,CAS}_system=atomic_{add,sub,min,max,and,or,xor,increment,decrement,exchange,compare_exchange}<pw::system_scope>
    __nv_atomic_{load,store}_n=atomic_{load,store} __nv_atomic_exchange_n=ordered_exchange
    __nv_atomic_{fetch_,}{add,sub,min,max,and,or,xor}=ordered_fetch_{add,sub,min,max,and,or,xor}
    __NV_ATOMIC_{RELAXED,CONSUME,ACQUIRE,RELEASE,ACQ_REL,SEQ_CST}=sycl::memory_order::{relaxed,acquire,acquire,release,acq_rel,seq_cst}
    __NV_THREAD_SCOPE_{THREAD,BLOCK,DEVICE,SYSTEM}=sycl::memory_scope::{work_item,work_group,device,system}`,
  ),
  topic(
    'sub_group',
    `__shfl{,_up,_down,_xor}_sync={select_from,shift_right,shift_left,permute_by_xor}_lanes
    __shfl{,_up,_down,_xor}={select_from,shift_right,shift_left,permute_by_xor}_active
    __{ballot,any,all,uni}_sync={ballot,any,all,uniform}_of_lanes __{ballot,any,all}={ballot,any,all}_of_active
    __activemask=active_lanes __syncwarp=sub_group_barrier __match_{any,all}_sync=match_{any,all}_of_lanes
    __reduce_{add,min,max,and,or,xor}_sync=reduce_{add,min,max,and,or,xor}_over_lanes`,
  ),
  topic(
    'bits',
    `__popc{,ll}=popcount{32,64} __clz{,ll}=clz{32,64} __ffs{,ll}=first_set{32,64} __brev{,ll}=reverse_bits{32,64} __fns=nth_set
    __{mul24,umul24,mulhi,umulhi,mul64hi,umul64hi,sad,usad,rhadd,urhadd,uhadd,byte_perm,dp4a,dp2a_lo,dp2a_hi} __funnelshift_{l,lc,r,rc}
    __{float_as_int,float_as_uint,int_as_float,uint_as_float,double_as_longlong,longlong_as_double}
    __{double2hiint,double2loint,hiloint2double}={high_word,low_word,double_from_words}`,
  ),
  topic(
    'math',
    `{min,max} {u,ll,ull}{min,max} __{exp,exp2,exp10,log,log2,log10,sin,cos,tan,tanh,pow,sincos}f=fast_{exp,exp2,exp10,log,log2,log10,sin,cos,tan,tanh,pow,sincos}
    __fdividef=fast_divide fdividef=divide __saturatef=saturate nan{,f}=quiet_nan{,f}
    {rsqrt,rcbrt,sincos,sincospi,sinpi,cospi,exp10,rhypot,norm3d,rnorm3d,norm4d,rnorm4d,normcdf,normcdfinv,erfinv,erfcinv,erfcx,lround,lrint,llround,llrint,nearbyint}{,f}
    CUDART_{INF,NAN,PI,SQRT_TWO,SQRT_HALF,LN2,L2E,MAX_NORMAL,MIN_DENORM}{,_F}={infinity,not_a_number,pi,sqrt_two,sqrt_half,ln2,log2_e,largest,smallest}<{double,float}>`,
  ),
  topic('bessel', `{j0,j1,jn,y0,y1,yn}{,f}=bessel_{j0,j1,jn,y0,y1,yn}{,f}`),
  topic(
    'rounding',
    `__{f,d}{add,sub,mul,div,rcp,sqrt}_${MODES}={float,double}_{add,sub,mul,div,rcp,sqrt}<pw::${MODES}> __frsqrt_rn=float_rsqrt
    __fma{f,}_rn={float,double}_fma __fmaf_ieee_rn=float_fma __fmaf_{rz,ru,rd}=float_fma_rounded<pw::{rz,ru,rd}>
    __{float,double}2${INTEGERS}_${MODES}={float,double}_to_${INTEGERS}<pw::${MODES}>
    __${INTEGERS}2{float,double}_${MODES}=${INTEGERS}_to_{float,double}<pw::${MODES}> __double2float_${MODES}=double_to_float<pw::${MODES}>`,
  ),
  topic(
    'packed_integers',
    `__v{abs,absss,neg,negss,add,addss,addus,sub,subss,subus,avgs,avgu,haddu,maxs,maxu,mins,minu,absdiffs,absdiffu,sads,sadu}{2,4}
    __v{cmp,set}{eq,ne,gts,gtu,ges,geu,lts,ltu,les,leu}{2,4}
    __vi{max,min}_{s32,s16x2}_relu __vi{max3,min3,addmax,addmin}_{s32,u32,s16x2,u16x2,s32_relu,s16x2_relu} __vib{max,min}_{s32,u32,s16x2,u16x2}`,
  ),
  topic(
    'half',
    `{__,,__nv_,nv_}half=sycl::half {__,,__nv_,nv_}half2=half2 {__nv_,nv_}bfloat16{,2}=bfloat16{,x2}
    __{half,half2,nv_bfloat16,nv_bfloat162}_raw={half,half2,bfloat16,bfloat16x2}_bits
    __{float,double}2{half,bfloat16}=to_{half,bfloat16} __{float,short,ushort,int,uint,ll,ull}2{half,bfloat16}_${MODES}=to_{half,bfloat16}<pw::${MODES}>
    __{half,bfloat16}2float={half,bfloat16}_to_float __{half,bfloat16}2${SMALL_INTEGERS}_${MODES}=float_to_${SMALL_INTEGERS}<pw::${MODES}>
    __float{,s,2}2{half2,bfloat162}_rn=to_{half2,bfloat16x2} {make_,__halves2}{half2,bfloat162}=make_{half2,bfloat16x2}
    __{half2half2,bfloat162bfloat162}=both_halves __{half2,bfloat162}2float2=to_float2
    __{low,high}2float={low,high}_float __{low,high}2{half,bfloat16}={low,low,high,high}_half __lowhigh2highlow=swap_halves
    __{low,high}2{half2,bfloat162}={low,low,high,high}_twice __{lows,highs}2{half2,bfloat162}={low,low,high,high}_halves
    __{half,bfloat16}_as_{short,ushort}=as_{short,ushort} __{short,ushort}_as_{half,bfloat16}=as_{half,bfloat16}
    __h${HALF_ARITHMETIC}=half_${HALF_ARITHMETIC} __h${HALF_ARITHMETIC}2=half_${HALF_ARITHMETIC} __h2div=half_div
    __h{add,sub,mul}{,2}_rn=half_{add,add,sub,sub,mul,mul} __h{add,sub,mul,fma}_sat=half_{add,sub,mul,fma}_sat __h{add,sub,mul,fma}2_sat=half_{add,sub,mul,fma}_sat
    __hfma{,2}_relu=half_fma_relu __h${COMPARISONS}=half_${COMPARISONS} __h${COMPARISONS}2=half_${COMPARISONS} __hb${COMPARISONS}2=both_${COMPARISONS}
    __his{nan,inf}=half_is{nan,inf} __h{min,max}{,2}_nan=half_{min,min,max,max}_nan h{,2}${HALF_MATHS}=half_${HALF_MATHS}`,
  ),
  topic(
    'float8',
    `__nv_fp8{,x2,x4}_{e4m3,e5m2}=float8{,x2,x4}<pw::{e4m3,e5m2}> __NV_{E4M3,E5M2}={e4m3,e5m2} __nv_fp8_storage_t=float8_bits
    __NV_{NOSAT,SATFINITE}={no_saturation,saturate_to_finite} __nv_fp8_interpretation_t=float8_format __nv_saturation_t=saturation
    __nv_cvt_{float,double}_to_fp8=to_float8 __nv_cvt_fp8_to_halfraw=float8_to_half`,
  ),
  topic(
    'complex',
    `cu{,Float,Double}Complex={float2,float2,double2} make_cu{,Float,Double}Complex=make_{float2,float2,double2}
    cuC{real,imag,add,sub,mul,div,abs,fma}=complex_{real,imag,add,sub,mul,div,abs,fma} cuConj{,f}=complex_conj
    cuC{real,imag,add,sub,mul,div,abs,fma}f=complex_{real,imag,add,sub,mul,div,abs,fma} cuComplex{FloatToDouble,DoubleToFloat}`,
  ),
].flat();
