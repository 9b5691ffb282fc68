! Module arrays, a called function, a derived type, and host statements inside the time loop.
module wave
  implicit none
  type :: probe
    integer :: hits = 0
    real(8), allocatable :: trace(:)
  end type
  real(8), parameter :: speed = 0.3d0
  real(8), allocatable :: height(:, :), rate(:, :)
contains
  pure real(8) function pull(middle, around)
    real(8), intent(in) :: middle, around
    pull = speed * (around - 4 * middle)
  end function

  subroutine advance(h, n)
    integer, intent(in) :: n
    real(8), intent(inout) :: h(n, n)
    integer :: i, j
    real(8) :: around, damping
    damping = 0.99d0
    !$omp parallel do private(i, around) firstprivate(damping)
    do j = 2, n - 1
      do i = 2, n - 1
        around = h(i - 1, j) + h(i + 1, j) + h(i, j - 1) + h(i, j + 1)
        rate(i, j) = damping * rate(i, j) + pull(h(i, j), around)
      end do
    end do
    !$omp end parallel do
    !$OMP PARALLEL
    !$OMP DO COLLAPSE(2)
    do j = 1, n
      do i = 1, n
        h(i, j) = h(i, j) + rate(i, j)
      end do
    end do
    !$OMP END DO
    !$OMP END PARALLEL
  end subroutine
end module

program ripples
  use wave
  implicit none
  integer, parameter :: n = 40
  integer :: step, i
  real(8) :: peak
  type(probe) :: line
  allocate (height(n, n), rate(n, n), line%trace(n))
  height = 0
  rate = 0
  do step = 1, 30
    if (step < 3) height(20, 20) = height(20, 20) + 1
    call advance(height, n)
    if (mod(step, 10) == 0) print '(i3, f14.9)', step, height(22, 21)
  end do
  peak = 0
  !$omp parallel do reduction(max:peak)
  do i = 1, n
    line%trace(i) = abs(height(i, 20))
    peak = max(peak, line%trace(i))
  end do
  print '(3f14.9)', peak, sum(line%trace), sum(rate)
end program
