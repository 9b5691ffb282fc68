! What NVIDIA's compilers take beyond the standard: jumps out of data regions, sizes without a colon and more.
module scaling
  implicit none
contains
  subroutine scale(a, n, last, done)
    integer, intent(in) :: n, last
    integer, intent(inout) :: a(n, 2)
    integer, intent(out) :: done
    integer :: i, j, round
    done = 0
    !$acc data copy(a(n, 2))
    do round = 1, 3
      !$acc data copyin(round)
      !$acc parallel loop collapse(2)
      do j = 1, 2
        !dir$ ivdep
        do i = 1, n
          a(i, j) = 2 * a(i, j) + round
        end do
      end do
      !$acc end loop
      if (round == last) return
      if (round == 2) exit
      !$acc end data
      done = round
    end do
    !$acc end data
  end subroutine
end module

program early
  use scaling
  implicit none
  integer :: a(4, 2), last, done
  a = 1
  do last = 1, 3
    call scale(a, 4, last, done)
    print '(3i8)', done, a(1, 1), a(4, 2)
    a(1, 1) = last
  end do
end program
