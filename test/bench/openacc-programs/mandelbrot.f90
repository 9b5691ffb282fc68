program mandelbrot
  implicit none
  integer, parameter :: n = 8192
  integer, allocatable :: counts(:, :)
  allocate (counts(n, n))
  !$acc data create(counts)
  call time_steps()
  !$acc end data
contains
  include 'timing.inc'

  real(8) function step()
    integer :: i, j, k
    real(8) :: x, y, next
    !$acc parallel loop gang present(counts)
    do j = 1, n
      !$acc loop vector private(x, y, next, k)
      do i = 1, n
        x = 0
        y = 0
        k = 0
        do while (k < 1000 .and. x * x + y * y < 4)
          next = x * x - y * y + 3d0 * i / n - 2
          y = 2 * x * y + 3d0 * j / n - 1.5d0
          x = next
          k = k + 1
        end do
        counts(i, j) = k
      end do
    end do
    !$acc update self(counts(:, n / 4))
    step = sum(counts(:, n / 4))
  end function
end program
