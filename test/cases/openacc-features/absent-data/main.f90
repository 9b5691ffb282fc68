! Clauses that allow for data which is not on the device, and a common block.
subroutine fill(values, on_device)
  real :: values(4)
  logical :: on_device
  integer :: i
  !$acc parallel loop if(on_device) present(values)
  do i = 1, 4
    values(i) = i
  end do
end subroutine

subroutine clear(values)
  real :: values(4)
  values = -1
end subroutine

program absent
  implicit none
  real :: here(4), there(4), x(3), y
  real, allocatable :: heap(:)
  logical :: on_device
  integer :: i
  common /grid/ x, y

  here = 0
  !$acc data no_create(here)
  call fill(here, .false.)
  !$acc end data
  print '(a, 4f5.1)', 'no_create', here

  on_device = command_argument_count() > 9
  !$acc host_data use_device(here) if(on_device)
  call clear(here)
  !$acc end host_data
  print '(a, 4f5.1)', 'if', here

  allocate (heap(4))
  heap = 0
  there = 0
  !$acc host_data use_device(heap, there) if_present
  call clear(heap)
  call clear(there)
  !$acc end host_data
  print '(a, 8f5.1)', 'if_present', heap, there

  y = 2
  !$acc parallel copy(/grid/)
  !$acc loop
  do i = 1, 3
    x(i) = y * i
  end do
  !$acc end parallel
  print '(a, 3f5.1)', 'common', x
end program
