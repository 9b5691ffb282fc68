program diffusion_kernels
  implicit none
  integer, parameter :: n = 160
  real(8), allocatable :: u(:, :, :), v(:, :, :)
  allocate (u(n, n, n), v(n, n, n))
  u = 0
  u(:, :, 1) = 1
  v = u
  !$acc data copyin(u, v)
  call time_steps()
  !$acc end data
contains
  include 'timing.inc'

  real(8) function step()
    integer :: i, j, k
    real(8) :: heat
    heat = 0
    !$acc kernels present(u, v)
    do k = 2, n - 1
      do j = 2, n - 1
        do i = 2, n - 1
          v(i, j, k) = (u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1)) / 6
          heat = heat + v(i, j, k)
        end do
      end do
    end do
    u(:, :, :) = v(:, :, :)
    !$acc end kernels
    step = heat
  end function
end program
