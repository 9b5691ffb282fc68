! The body of a module: device management and data movement that take
! more than one step in OpenMP. It reads as fixed and as free form.
! Added by Portwright; MIT licence.
      use iso_c_binding
      use omp_lib
      implicit none
      integer, parameter :: pw_device_kind = kind(0)
      integer, parameter :: pw_device_none = 0, pw_device_host = 1
      integer, parameter :: pw_device_offload = 2
! Work runs at once, so a queue is only a number to remember.
      integer, parameter :: pw_queue_kind = kind(0)
      integer, parameter :: pw_queue_unnamed = -1, pw_queue_none = -2
      integer, parameter :: pw_queue_default = -3
      integer :: chosen_queue
      common /pw_queues/ chosen_queue
      contains

      integer function pw_num_devices(kind)
        integer, intent(in) :: kind
        pw_num_devices = merge(1, 0, kind == pw_device_host)
        if (kind == pw_device_offload) then
          pw_num_devices = omp_get_num_devices()
        end if
      end function

      integer function pw_device_type()
        pw_device_type = pw_device_offload
        if (omp_get_default_device() == omp_get_initial_device()) then
          pw_device_type = pw_device_host
        end if
      end function

      integer function pw_device_num(kind)
        integer, intent(in) :: kind
        pw_device_num = omp_get_default_device()
        if (kind == pw_device_host) pw_device_num = 0
      end function

! The number wraps round, since the one past the last accelerator would
! select the host.
      subroutine pw_set_device_num(number, kind)
        integer, intent(in) :: number, kind
        integer :: count
        count = omp_get_num_devices()
        if (kind == pw_device_host) then
          call omp_set_default_device(omp_get_initial_device())
        else if (count > 0) then
          call omp_set_default_device(mod(max(number, 0), count))
        end if
      end subroutine

      subroutine pw_set_device_type(kind)
        integer, intent(in) :: kind
        if (kind /= pw_device_type()) call pw_set_device_num(0, kind)
      end subroutine

      integer function pw_device_if(condition)
        logical, intent(in) :: condition
        pw_device_if = omp_get_initial_device()
        if (condition) pw_device_if = omp_get_default_device()
      end function

      logical function pw_on_device(kind)
        integer, value :: kind
!$omp declare target
        logical :: is_host
        is_host = omp_is_initial_device()
        pw_on_device = is_host .eqv. (kind == pw_device_host)
      end function

      integer function pw_default_queue()
        pw_default_queue = chosen_queue
      end function

      subroutine pw_set_default_queue(queue)
        integer, intent(in) :: queue
        chosen_queue = merge(0, queue, queue == pw_queue_default)
      end subroutine

      logical function pw_all_done()
!$omp taskwait
        pw_all_done = .true.
      end function

      logical function pw_is_present(host)
        type(*), dimension(..), target :: host
        integer(c_int) :: device
        device = omp_get_default_device()
        pw_is_present = omp_target_is_present(c_loc(host), device) /= 0
      end function

      logical function pw_is_mapped(address)
        integer(c_intptr_t), intent(in) :: address
        integer(1), pointer :: first
        pw_is_mapped = address /= 0
        if (address == 0) return
        call c_f_pointer(transfer(address, c_null_ptr), first)
        pw_is_mapped = pw_is_present(first)
      end function

! A variable's own storage, without what its components lead to.
      subroutine pw_on_storage(action, address, size)
        character(*), intent(in) :: action
        integer(c_intptr_t), intent(in) :: address
        integer(c_size_t), intent(in) :: size
        integer(1), pointer :: first
        if (address == 0) return
        call c_f_pointer(transfer(address, c_null_ptr), first)
        call pw_on_bytes(action, first, size)
      end subroutine

! LLVM 22 keeps a component's first bounds while its owner stays on the
! device. So its descriptor, which starts with the address of its data,
! is copied before that data is mapped anew.
      subroutine pw_renew_bounds(owner, size, address, rank)
        integer(c_intptr_t), intent(in) :: owner, address
        integer(c_size_t), intent(in) :: size
        integer, intent(in) :: rank
        integer(c_intptr_t), pointer :: words(:)
        integer(c_size_t) :: at, bytes
        if (address == 0 .or. pw_is_mapped(address)) return
        if (.not. pw_is_mapped(owner)) return
        call c_f_pointer(transfer(owner, c_null_ptr), words, [size / 8])
        do at = 1, size / 8
          bytes = min(24_c_size_t * (rank + 1), size - 8 * (at - 1))
          if (words(at) /= address) cycle
          call pw_on_bytes('update_to', words(at), bytes)
        end do
      end subroutine

! Mapped data, given as its first element and a size in bytes.
      subroutine pw_on_bytes(action, host, size)
        character(*), intent(in) :: action
        type(*), dimension(..), target :: host
        integer(8), intent(in) :: size
        integer(1), pointer, contiguous :: view(:)
        call c_f_pointer(c_loc(host), view, [size])
        if (action == 'to' .or. action == 'alloc') then
!$omp critical (pw_entering)
          call enter()
!$omp end critical (pw_entering)
        else
          call act(view)
        end if
      contains
! GCC 12 never unmaps the pointer through which data is entered. On the
! stack, a later region would take it for one of its own.
        subroutine enter()
          integer(1), pointer, contiguous, save :: bytes(:)
          bytes => view
          if (action == 'to') then
!$omp target enter data map(to: bytes)
          else
!$omp target enter data map(alloc: bytes)
          end if
        end subroutine
! An explicit shape keeps the pointer's descriptor off the device.
        subroutine act(bytes)
          integer(1) :: bytes(size)
          if (action == 'from') then
!$omp target exit data map(from: bytes)
          else if (action == 'release') then
!$omp target exit data map(release: bytes)
          else if (action == 'delete') then
!$omp target exit data map(delete: bytes)
          else if (action == 'from_delete') then
!$omp target update from(bytes)
!$omp target exit data map(delete: bytes)
          else if (action == 'update_to') then
!$omp target update to(bytes)
          else if (action == 'update_from') then
!$omp target update from(bytes)
          else if (action == 'fetch') then
            if (pw_is_present(bytes)) call fetch(bytes)
          end if
        end subroutine
! After an update, LLVM 22 gives the host's pointers nearby the values
! that they had when they were last attached.
        subroutine fetch(bytes)
          integer(1), target :: bytes(size)
          type(c_ptr) :: to, from
          integer(c_size_t), parameter :: z = 0
          integer(c_int) :: host, device, failed
          to = c_loc(bytes)
!$omp target data use_device_addr(bytes)
          from = c_loc(bytes)
!$omp end target data
          host = omp_get_initial_device()
          device = omp_get_default_device()
          failed = omp_target_memcpy(to, from, size, z, z, host, device)
          if (failed /= 0) error stop 'A copy from the device failed.'
        end subroutine
      end subroutine
