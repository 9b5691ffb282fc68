! Derived types, array syntax, sections with gaps, device routines and gang-private arrays.
module fields
  implicit none
  type :: field
    integer :: n
    real(8) :: gain
    real(8), allocatable :: values(:, :)
  end type
contains
  subroutine amplify(f)
    type(field), intent(inout) :: f
    integer :: i, j
    !$acc parallel loop collapse(2) default(present)
    do j = 1, f%n
      do i = 1, f%n
        f%values(i, j) = f%gain * f%values(i, j)
      end do
    end do
  end subroutine

  subroutine add_up(column, n, total)
    !$acc routine vector
    integer, intent(in) :: n
    real(8), intent(in) :: column(n)
    real(8), intent(out) :: total
    integer :: i
    real(8) :: part
    part = 0
    !$acc loop vector reduction(+:part)
    do i = 1, n
      part = part + column(i)
    end do
    total = part
  end subroutine
end module

program survey
  use fields
  implicit none
  integer, parameter :: n = 12
  type(field) :: f
  real(8) :: sums(n), work(n), grid(0:n + 1, n), largest
  integer :: i, j
  f%n = n
  f%gain = 3
  allocate (f%values(n, n))
  f%values = reshape([(i, i = 1, n * n)], [n, n])
  !$acc enter data copyin(f)
  !$acc enter data copyin(f%values)
  call amplify(f)
  f%gain = 0.5d0
  !$acc update device(f%gain)
  call amplify(f)
  !$acc exit data copyout(f%values)
  !$acc exit data delete(f)
  print '(f10.1)', sum(f%values)

  grid = 0
  grid(1:n, :) = f%values
  !$acc data copyin(grid) copyout(sums)
  !$acc parallel loop gang private(work)
  do j = 1, n
    !$acc loop vector
    do i = 1, n
      work(i) = grid(i, j) - grid(i - 1, j)
    end do
    call add_up(work, n, sums(j))
  end do
  !$acc kernels
  grid(0, :) = grid(n, :)
  grid(n + 1, :) = 2 * sums
  where (grid > 400) grid = 400
  largest = maxval(grid)
  !$acc end kernels
  !$acc update self(grid(0, :))
  !$acc update self(grid(n + 1, 1:n:1))
  !$acc end data
  print '(4f10.1)', sum(sums), sum(grid(0, :)), sum(grid(n + 1, :)), largest
end program
