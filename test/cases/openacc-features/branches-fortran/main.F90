! Every #if here cuts through a directive or a construct.
program branches
  implicit none
  integer, parameter :: n = 70
  integer :: a(n, n), b(n), i, j, step
  a = 0
  b = 1
  step = 2
  !$acc data copy(a) &
#ifndef KEEP_B
  !$acc copy(b) &
#endif
  !$acc copyin(step)
  !$acc parallel &
#ifdef QUEUED
  !$acc& async(1)
#else
  !$acc& present(a)
#endif
  !$acc loop gang vector collapse(2)
#ifdef BY_ROWS
  do i = 1, n
    do j = 1, n
#else
  do j = 1, n
    do i = 1, n
#endif
#if defined(UPPER)
      if (i < j) then
#else
      if (i > j) then
#endif
        a(i, j) = i + step * j
      end if
    end do
  end do
  !$acc end parallel
  !$acc kernels
#ifdef HALF
  do j = 1, n / 2
#else
  do j = 1, n
#endif
    b(j) = a(n, j)
  end do
  !$acc end kernels
  !$acc end data
  print '(2i8)', sum(a), sum(b)
end program
