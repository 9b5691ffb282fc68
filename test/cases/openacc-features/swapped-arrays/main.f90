! Two buffers that change places after each step.
subroutine advance(n, old, new)
  integer, intent(in) :: n
  real, intent(in) :: old(*)
  real, intent(out) :: new(0:*)
  integer :: i
  !$acc parallel loop present(old, new)
  do i = 1, n
    new(i - 1) = old(i) + i
  end do
end subroutine

program swapped
  implicit none
  real, pointer, contiguous :: old(:), new(:), spare(:)
  real, allocatable :: now(:), next(:), held(:)
  integer :: step

  allocate (old(3), new(3))
  old = 1
  !$acc enter data copyin(old) create(new)
  do step = 1, 3
    call advance(3, old, new)
    spare => old; old => new; new => spare
  end do
  !$acc update self(old)
  print '(3f5.1)', old
  !$acc exit data delete(old) copyout(new)
  print '(6f5.1)', old, new

  now = [1, 1, 1]
  next = [0, 0, 0]
  !$acc data copy(now, next)
  do step = 1, 3
    call advance(3, now, next)
    call move_alloc(now, held)
    call move_alloc(from=next, to=now)
    call move_alloc(held, next)
  end do
  !$acc end data
  print '(6f5.1)', now, next

  ! What comes back is the storage that `old` had at the start.
  old = 1
  !$acc data copy(old) create(new)
  do step = 1, 3
    call advance(3, old, new)
    spare => old; old => new; new => spare
  end do
  !$acc end data
  print '(3f5.1)', new
end program
