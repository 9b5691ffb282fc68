! Components that are moved by clauses of their own, while the host works on the others.
module states
  implicit none
  type :: clock
    integer :: step = 0
    real, allocatable :: history(:)
  end type
  type, extends(clock) :: state
    real, allocatable :: u(:)
  contains
    procedure :: upload, advance
  end type
  type :: view
    integer :: n
    real, pointer :: values(:)
  end type
contains
  subroutine upload(this)
    class(state), intent(in) :: this
    !$acc enter data copyin(this%u)
  end subroutine

  subroutine advance(this)
    class(state), intent(inout) :: this
    integer :: i, n
    n = size(this%u)
    !$acc parallel loop present(this)
    do i = 1, n
      this%u(i) = this%u(i) + i
    end do
  end subroutine
end module

program components
  use states
  implicit none
  type(state) :: s
  type(view) :: v, w
  real, target :: pool(4)
  integer :: i, loc

  allocate (s%u(4), s%history(2))
  s%u = 0
  s%history = 0
  !$acc data copy(s)
  s%u = 10
  call s%upload()
  call s%advance()
  s%history = 7
  !$acc update self(s%u(2:3))
  print '(a, 2f6.1)', 'updated', s%u(2:3)
  !$acc exit data delete(s%u)
  deallocate (s%u)
  allocate (s%u(6))
  s%u = 20
  !$acc enter data copyin(s%u)
  call s%advance()
  !$acc serial present(s)
  s%step = size(s%u)
  !$acc end serial
  !$acc exit data copyout(s%u) finalize
  !$acc serial present(s)
  s%step = s%step + 1
  !$acc end serial
  !$acc end data
  print '(a, i2, 8f6.1)', 'resized', s%step, s%history, s%u

  pool = 1
  v%n = 4
  v%values => pool
  !$acc enter data copyin(v, pool)
  !$acc enter data attach(v%values)
  !$acc parallel loop
  do i = 1, 4
    v%values(i) = v%n * i
  end do
  !$acc exit data copyout(pool)
  print '(a, 4f6.1)', 'attached', pool

  w%n = 3
  allocate (w%values(3))
  !$acc data copyout(w%values)
  !$acc parallel loop
  do loc = 1, 3
    w%values(loc) = w%n + loc
  end do
  !$acc end data
  print '(a, 3f6.1)', 'no owner', w%values

  !$acc serial copy(w%values)
  w%values(2) = w%n
  !$acc end serial
  w%n = 5
  !$acc enter data copyin(w%values, w)
  !$acc serial present(w)
  w%values(1) = w%n
  !$acc end serial
  !$acc exit data copyout(w%values) delete(w)
  print '(a, 3f6.1)', 'together', w%values
end program
