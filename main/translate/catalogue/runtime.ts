import { topic } from './types';

/** CUDA's host API. */
export const RUNTIME_NAMES = [
  topic(
    'errors',
    `cudaError{_t,}=error cudaSuccess cudaGetLastError=take_last_error cudaPeekAtLastError=peek_last_error
    cudaGetErrorString=error_text cudaGetErrorName=error_name
    cudaError{InvalidValue,MemoryAllocation,InitializationError,InvalidConfiguration,InvalidPitchValue,InvalidSymbol}
    cudaError{InvalidDevicePointer,InvalidMemcpyDirection,InsufficientDriver,InvalidDeviceFunction,NoDevice,InvalidDevice}
    cudaError{InvalidResourceHandle,NotReady,IllegalAddress,LaunchOutOfResources,LaunchTimeout,PeerAccessAlreadyEnabled}
    cudaError{PeerAccessNotEnabled,Assert,LaunchFailure,NotSupported,StreamCaptureUnsupported,Unknown,IllegalState}
    cudaError{ProfilerDisabled,ProfilerNotInitialized,ProfilerAlreadyStarted,ProfilerAlreadyStopped,InvalidHostPointer}
    cudaError{InvalidTexture,InvalidTextureBinding,InvalidChannelDescriptor,AddressOfConstant,TextureFetchFailed}
    cudaError{TextureNotBound,SynchronizationError,InvalidFilterSetting,InvalidNormSetting,MixedDeviceExecution}
    cudaError{NotYetImplemented,MemoryValueTooLarge,InvalidSurface,DuplicateVariableName,DuplicateTextureName}
    cudaError{DuplicateSurfaceName,DevicesUnavailable,IncompatibleDriverContext,MissingConfiguration,PriorLaunchFailure}
    cudaError{LaunchMaxDepthExceeded,LaunchFileScopedTex,LaunchFileScopedSurf,SyncDepthExceeded}
    cudaError{LaunchPendingCountExceeded,StartupFailure,InvalidKernelImage,MapBufferObjectFailed}
    cudaError{UnmapBufferObjectFailed,NoKernelImageForDevice,ECCUncorrectable,UnsupportedLimit,DeviceAlreadyInUse}
    cudaError{PeerAccessUnsupported,InvalidPtx,InvalidGraphicsContext,NvlinkUncorrectable,JitCompilerNotFound}
    cudaError{SharedObjectSymbolNotFound,SharedObjectInitFailed,OperatingSystem,SetOnActiveProcess,TooManyPeers}
    cudaError{HostMemoryAlreadyRegistered,HostMemoryNotRegistered,HardwareStackError,IllegalInstruction}
    cudaError{MisalignedAddress,InvalidAddressSpace,InvalidPc,CooperativeLaunchTooLarge,NotPermitted,ApiFailureBase}
    cudaErrorCudartUnloading=error_unloading`,
  ),
  topic(
    'queues',
    `cudaStream_t=queue_ptr CUstream_st=queue cudaGetDeviceCount cudaGetDevice cudaSetDevice
    cuda{Device,Thread}Synchronize=wait_for_device cuda{DeviceReset,ThreadExit}=reset_device
    cudaStreamCreate{,WithFlags,WithPriority}=create_queue cudaStreamDestroy=destroy_queue cudaStreamSynchronize=wait_for_queue
    cudaStreamQuery=query_queue cudaStreamDefault=queue_blocking cudaStreamNonBlocking=queue_non_blocking
    cudaStream{Legacy,PerThread}=default_queue cudaStreamGetFlags=get_queue_flags cudaStreamGetPriority=get_queue_priority
    cudaDeviceGetStreamPriorityRange=get_queue_priority_range
    cudaLaunchHostFunc=submit_host_task cudaHostFn_t=host_function cudaStreamAddCallback=add_callback
    cudaStreamCallback_t=queue_callback cudaInvalidDeviceId cudaCpuDeviceId`,
  ),
  topic(
    'events',
    `cudaEvent_t=event_ptr CUevent_st=event cudaEventCreate{,WithFlags}=create_event cudaEventDestroy=destroy_event
    cudaEventRecord{,WithFlags}=record_event cudaEventSynchronize=wait_for_event cudaEventQuery=query_event
    cudaEventElapsedTime=elapsed_milliseconds cudaStreamWaitEvent=queue_wait_for_event
    cudaEvent{Default,BlockingSync,DisableTiming,WaitDefault,RecordDefault}`,
  ),
  topic(
    'memory',
    `cudaMalloc=malloc_device cuda{MallocHost,HostAlloc}=malloc_host cudaMallocManaged=malloc_shared cudaFree{,Host}=free
    cudaMallocAsync cudaFreeAsync cudaMemcpy{,Async} cudaMemcpyPeer{,Async} cudaMemset{,Async} cudaMemcpyKind=copy_direction
    cudaMemcpy{HostToHost,HostToDevice,DeviceToHost,DeviceToDevice,Default}={host_to_host,host_to_device,device_to_host,device_to_device,any_direction}
    cudaHostAlloc{Default,Portable,Mapped,WriteCombined} cudaMemAttach{Global,Host,Single} cudaStreamAttachMemAsync=attach_to_queue
    cudaHostRegister{,Default,Portable,Mapped,ReadOnly} cudaHostUnregister cudaHostGetDevicePointer
    cudaMemPrefetchAsync=prefetch cudaMemAdvise cudaMemoryAdvise cudaMemAdvise{Set,Unset}{ReadMostly,PreferredLocation,AccessedBy}
    cudaMemLocation cudaMemLocationType{Device,Host} cudaMemGetInfo=get_memory_info
    cudaPointerAttributes cudaPointerGetAttributes=get_pointer_attributes cudaMemoryType{,Unregistered,Host,Device,Managed}
    cudaDevice{CanAccessPeer,EnablePeerAccess,DisablePeerAccess}={can_access_peer,enable_peer_access,disable_peer_access}`,
  ),
  topic(
    'pitched_memory',
    `cudaMallocPitch cudaMalloc3D cudaMemcpy{2D,3D}{,Async} cudaMemset{2D,3D}{,Async} cudaMemcpy3DParms=memcpy_3d_params
    cudaExtent cudaPos=position cudaPitchedPtr make_cuda{Extent,Pos,PitchedPtr}=make_{extent,position,pitched_ptr}
    cudaArray=image cudaArray_t=image_ptr cudaArray_const_t=const_image_ptr cudaMalloc{,3D}Array=malloc_image cudaFreeArray=free_image
    cudaMemcpy{,2D}{To,From}Array{,Async}=memcpy_{,2d_}{to,from}_image{,_async} cudaGetChannelDesc=get_channel_format
    cudaArray{Default,Layered,SurfaceLoadStore}=image_{default,layered,writable}
    cudaChannelFormatDesc=channel_format cudaCreateChannelDesc=make_channel_format cudaChannelFormatKind=channel_kind
    cudaChannelFormatKind{Signed,Unsigned,Float,None}=channel_{signed,unsigned,float,none}`,
  ),
  topic(
    'textures',
    `cuda{Texture,Surface}Object_t={texture,surface}_handle cudaResourceDesc cudaTextureDesc cudaResourceType{,Array,Linear,Pitch2D}
    cuda{Create,Destroy}{Texture,Surface}Object={create,destroy}_{texture,surface} cudaTexture{AddressMode,FilterMode,ReadMode}
    cudaAddressMode{Wrap,Clamp,Mirror,Border} cudaFilterMode{Point,Linear} cudaReadMode{ElementType,NormalizedFloat}
    tex{1D,2D,3D}=sample_{1d,2d,3d} tex1Dfetch=fetch_1d tex{1D,2D}Layered=sample_{1d,2d}_layer
    surf{1D,2D,3D}{read,write}=surface_{1d,2d,3d}_{read,write} cudaBoundaryMode{Zero,Clamp,Trap}`,
  ),
  topic(
    'texture_references',
    `cudaBindTexture{,2D} cudaBindTextureToArray=bind_texture_to_image cudaUnbindTexture
    cudaTextureType{1D,2D,3D} cudaTextureType{1D,2D}Layered`,
  ),
  topic(
    'globals',
    `cudaMemcpy{To,From}Symbol{,Async}=memcpy_{to,from}_global{,_async} cudaGetSymbol{Address,Size}=get_global_{address,size}`,
  ),
  topic(
    'properties',
    `cudaDeviceProp=device_properties cudaGetDeviceProperties cudaDeviceGetAttribute=get_device_attribute cudaChooseDevice
    cudaDeviceAttr=device_attribute cuda{Driver,Runtime}GetVersion=get_api_level cudaUUID_t=uuid
    cudaDevAttr{MaxThreadsPerBlock,MaxBlockDimX,MaxBlockDimY,MaxBlockDimZ,MaxGridDimX,MaxGridDimY,MaxGridDimZ,WarpSize}
    cudaDevAttr{MaxSharedMemoryPerBlock,MaxSharedMemoryPerBlockOptin,MaxSharedMemoryPerMultiprocessor,TotalConstantMemory}
    cudaDevAttr{MaxRegistersPerBlock,MaxRegistersPerMultiprocessor,ClockRate,MemoryClockRate,GlobalMemoryBusWidth,L2CacheSize}
    cudaDevAttr{MultiProcessorCount,MaxThreadsPerMultiProcessor,MaxBlocksPerMultiprocessor,Integrated,CanMapHostMemory}
    cudaDevAttr{ComputeMode,ComputeCapabilityMajor,ComputeCapabilityMinor,ConcurrentKernels,GpuOverlap,AsyncEngineCount}
    cudaDevAttr{UnifiedAddressing,ManagedMemory,ConcurrentManagedAccess,PageableMemoryAccess,CooperativeLaunch,EccEnabled}
    cudaDevAttr{KernelExecTimeout,TextureAlignment,MaxPitch,PciBusId,PciDeviceId,PciDomainId,MemoryPoolsSupported}
    cudaComputeMode{,Default,Exclusive,Prohibited,ExclusiveProcess}
    cudaOccupancyMaxActiveBlocksPerMultiprocessor{,WithFlags}=max_groups_per_compute_unit
    cudaOccupancyMaxPotentialBlockSize=suggest_launch_size cudaFuncAttributes=kernel_attributes cudaFuncGetAttributes=get_kernel_attributes`,
  ),
  topic(
    'hints',
    `cuda{Func,Device,Thread}Set{CacheConfig,SharedMemConfig}=tuning_hint cudaFuncSetAttribute=tuning_hint cudaSetDeviceFlags=tuning_hint
    cudaCtxResetPersistingL2Cache=tuning_hint cudaMemPool{SetAttribute,TrimTo}=tuning_hint cudaMemPool_t=memory_pool
    cudaDeviceGet{Default,}MemPool=get_memory_pool cudaMemPoolAttrReleaseThreshold=pool_release_threshold
    cuda{Device,Thread}{Set,Get}Limit={set,get}_limit cudaLimit{,StackSize,PrintfFifoSize,MallocHeapSize}
    cudaFuncCache{,PreferNone,PreferShared,PreferL1,PreferEqual} cudaSharedMemBankSize{Default,FourByte,EightByte}
    cudaSharedMemConfig cuda{Device,Thread}Get{CacheConfig,SharedMemConfig}=get_hint
    cudaFuncAttribute{MaxDynamicSharedMemorySize,PreferredSharedMemoryCarveout} cudaSharedmemCarveout{Default,MaxL1,MaxShared}
    cudaDevice{ScheduleAuto,ScheduleSpin,ScheduleYield,ScheduleBlockingSync,BlockingSync,MapHost,LmemResizeToMax}`,
  ),
  topic(
    'markers',
    `cudaProfiler{Start,Stop} nvtxRangePush{,A,Ex}=range_push nvtxRangePop nvtxRangeStart{,A,Ex}=range_start nvtxRangeEnd
    nvtxMark{,A,Ex}=mark nvtxRangeId_t=range_id nvtxEventAttributes_t=marker_attributes nvtxNameOsThread{,A}=name_thread
    nvtxNameCuda{Device,Stream,Event}{,A}=name_resource
    NVTX_{VERSION,EVENT_ATTRIB_STRUCT_SIZE,COLOR_ARGB,MESSAGE_TYPE_ASCII}=marker_{version,size,color_argb,message_ascii}`,
  ),
  topic('launch', `dim3=dims`),
  topic('kernel_pointers', `cudaLaunchKernel`),
  topic(
    'graphs',
    `cudaGraph{,Exec}_t=graph_ptr cudaGraphNode_t=node_ptr cuda{Kernel,Host}NodeParams cudaMemsetParams
    cudaStream{Begin,End}Capture={begin,end}_recording cudaStreamIsCapturing=is_recording
    cudaStreamCaptureMode{,Global,ThreadLocal,Relaxed}=recording_mode{,_global,_thread_local,_relaxed}
    cudaStreamCaptureStatus{,None,Active,Invalidated}=recording_status{,_none,_active,_invalidated}
    cudaGraph{Create,Clone,Launch,GetNodes,AddDependencies} cudaGraph{,Exec}Destroy=graph_destroy
    cudaGraphInstantiate{,WithFlags}=graph_instantiate cudaGraphUpload cudaGraphAdd{Kernel,Memcpy,Memset,Host,Empty,ChildGraph}Node
    cudaGraphAddMemcpyNode1D cudaGraph{,Exec}{Kernel,Memcpy,Memset,Host}NodeSetParams=graph_set_node
    cudaGraphExecUpdate{,Result,ResultInfo,Success,Error,ErrorTopologyChanged}=graph_update{,_result,_info,_success,_error,_topology_changed}`,
  ),
].flat();
