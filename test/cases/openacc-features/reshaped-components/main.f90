! Components that change shape in other procedures while their owner stays on the device, and one that outlasts it.
module grids
  implicit none
  type grid
    integer :: step = 0
    real, allocatable :: cells(:, :)
    real, pointer :: edge(:) => null()
  end type
  type view
    real, pointer :: values(:)
  end type
contains
  subroutine make(g, n)
    class(grid), intent(inout) :: g
    integer, intent(in) :: n
    allocate (g%cells(n, n), g%edge(0:n))
    g%edge = 2
    !$acc enter data create(g%cells) copyin(g%edge)
  end subroutine

  subroutine drop(g)
    type(grid), intent(inout) :: g
    !$acc exit data delete(g%cells, g%edge)
    deallocate (g%cells, g%edge)
  end subroutine

  subroutine fill(g, n)
    type(grid), intent(inout) :: g
    integer, intent(in) :: n
    integer :: i, j
    !$acc parallel loop collapse(2) present(g)
    do j = 1, n
      do i = 1, n
        g%cells(i, j) = i + 10 * j + size(g%edge)
      end do
    end do
    !$acc update self(g%cells)
    print '(a, f8.1)', 'filled', sum(g%cells)
  end subroutine
end module

program reshaped
  use grids
  implicit none
  type(grid) :: g, h
  type(view), allocatable :: v
  integer :: n

  !$acc enter data copyin(g)
  do n = 3, 6, 3
    call make(g, n)
    call fill(g, n)
    call drop(g)
  end do
  do n = 2, 5, 3
    allocate (g%edge(n))
    !$acc serial copyout(g%edge)
    g%edge = size(g%edge)
    !$acc end serial
    print '(a, f8.1)', 'edge', sum(g%edge)
    deallocate (g%edge)
  end do
  !$acc exit data delete(g)

  h%cells = reshape([1.0], [1, 1])
  do n = 1, 2
    h%step = n
    !$acc enter data copyin(h, h%cells)
    !$acc serial present(h)
    h%step = h%step * 10
    h%cells = h%cells + 1
    !$acc end serial
    !$acc exit data copyout(h)
    !$acc exit data copyout(h%cells)
    print '(a, i3, f5.1)', 'owner first', h%step, h%cells
  end do

  ! Here an outer hold keeps the owner, and its component stays attached.
  !$acc enter data copyin(h)
  !$acc enter data copyin(h, h%cells)
  !$acc exit data copyout(h)
  !$acc serial present(h)
  h%step = int(h%cells(1, 1))
  !$acc end serial
  !$acc exit data delete(h%cells)
  !$acc exit data copyout(h)
  print '(a, i3)', 'held', h%step

  ! Components come and go in different company.
  allocate (h%edge(2))
  !$acc enter data copyin(h)
  !$acc enter data copyin(h%cells, h%edge)
  !$acc exit data delete(h%edge)
  !$acc enter data create(h%edge)
  !$acc serial present(h)
  h%step = 7
  h%edge = 8
  !$acc end serial
  !$acc exit data delete(h%cells) copyout(h%edge)
  !$acc exit data copyout(h)
  print '(a, i3, 2f5.1)', 'company', h%step, h%edge

  ! A pointer's target has its own clause, and what the host frees stays freed.
  allocate (v)
  allocate (v%values(2), source=1.0)
  !$acc enter data copyin(v, h, h%cells, h%edge)
  v%values = 9
  call drop_cells()
  !$acc exit data copyout(h%edge, v)
  print '(a, 2f5.1, l2)', 'freed', v%values, allocated(h%cells)
contains
  subroutine drop_cells()
    !$acc exit data delete(h%cells)
    deallocate (h%cells)
  end subroutine
end program
