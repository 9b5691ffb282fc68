program array_kernels
  implicit none
  integer, parameter :: n = 4000000
  real(8), allocatable :: x(:), y(:)
  allocate (x(n), y(n))
  x = 0.25d0
  y = 1
  !$acc data copyin(x, y)
  call time_steps()
  !$acc end data
contains
  include 'timing.inc'

  real(8) function step()
    real(8) :: total
    !$acc kernels present(x, y)
    y(:) = 0.5d0 * y(:) + x(:)
    total = sum(x * y)
    !$acc end kernels
    step = total
  end function
end program
