! Each procedure is called with and without its optional arguments.
module steps
  implicit none
  integer, parameter :: n = 16
  type settings
    real(8) :: factor
  end type
contains
  subroutine scalars(r, shift, scale, flip)
    integer, intent(inout) :: r(n)
    integer, optional, intent(in) :: shift
    real(8), optional, value :: scale
    logical, optional :: flip
    integer :: i
    !$acc parallel loop if(present(shift) .or. r(1) > 0)
    do i = 1, n
      if (present(shift)) r(i) = r(i) + shift
      if (present(scale)) then
        r(i) = int(r(i) * scale)
      else if (present(flip)) then
        if (flip) r(i) = -r(i)
      end if
    end do
  end subroutine

  subroutine arrays(r, m, fixed, shaped, grown, sized)
    integer, intent(inout) :: r(n)
    integer, intent(in) :: m
    integer, optional :: fixed(m), shaped(:), sized(*)
    integer, optional, allocatable :: grown(:)
    integer :: i
    !$acc data copy(r) copyin(fixed(2:m), grown(1:n), sized(1:n))
    !$acc parallel loop present(sized(1:n))
    do i = 2, n
      if (present(fixed)) r(i) = r(i) + fixed(i)
      if (present(shaped)) shaped(i) = r(i)
      if (present(grown)) r(i) = r(i) + 2 * grown(i)
      if (present(sized)) r(i) = r(i) + 3 * sized(i)
    end do
    !$acc update self(grown(1:2))
    !$acc end data
  end subroutine

  subroutine results(r, total, how, weights)
    integer, intent(inout) :: r(n)
    integer, optional, intent(out) :: total
    type(settings), optional, intent(in) :: how
    integer, optional, intent(in) :: weights(n)
    integer :: i
    !$acc kernels
    do i = 1, n
      if (present(how)) r(i) = int(r(i) * how%factor)
      if (present(weights)) r(i) = r(i) + weights(i)
    end do
    !$acc end kernels
    !$acc kernels
    if (present(total)) total = r(1) + r(n)
    !$acc end kernels
  end subroutine
end module

program main
  use steps
  implicit none
  integer :: r(n), a(n), b(n), c(n), i, total
  integer, allocatable :: d(:)
  r = [(i, i = 1, n)]
  a = r * 2
  b = 0
  c = r * 5
  d = r * 7
  call scalars(r)
  call scalars(r, 3, 2d0)
  call scalars(r, flip=.true.)
  print '(*(i8))', sum(r)
  call arrays(r, n)
  call arrays(r, n, a, b, d, c)
  call arrays(r, n, sized=c)
  print '(*(i8))', sum(r), sum(b)
  call results(r)
  call results(r, total, settings(3d0), a)
  call results(r, weights=a)
  print '(*(i8))', sum(r), total
end program
