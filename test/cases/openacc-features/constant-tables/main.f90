! Named constants that a region indexes, and one that is passed as an argument.
module lattice
  implicit none
  real(8), parameter :: weight(0:2) = [0.5d0, 0.25d0, 0.25d0]
  integer, parameter :: turn(2, -1:0) = reshape([1, 2, 3, 4], [2, 2])
contains
  subroutine spread_out(source, field)
    real(8) :: source(3), field(0:2)
    integer :: k
    !$acc parallel loop
    do k = 0, 2
      field(k) = source(k + 1) * weight(k)
    end do
    !$acc kernels
    field = field + weight
    field(0) = field(0) + weight(0)
    do k = 1, 2
      field(k) = field(k) * turn(k, k - 2)
    end do
    !$acc end kernels
  end subroutine
end module

program tables
  use lattice
  implicit none
  real(8) :: field(0:2)
  call spread_out(weight, field)
  print '(3f8.4)', field
end program
