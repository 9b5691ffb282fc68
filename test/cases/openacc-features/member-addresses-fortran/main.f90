module grids
  implicit none
  type grid
    integer, allocatable :: cells(:)
    integer, pointer, contiguous :: halo(:, :)
  end type
contains
  subroutine fill(on_device, n, value)
    integer :: n, value, on_device(n), i
    !$acc parallel loop deviceptr(on_device)
    do i = 1, n
      on_device(i) = value + i - 1
    end do
  end subroutine
end module

program addresses
  use grids
  implicit none
  type(grid) :: g
  allocate(g%cells(0:3), g%halo(2, 2))
  g%cells = 0
  g%halo = 0
  !$acc enter data copyin(g, g%cells, g%halo)
  !$acc host_data use_device(g%cells, g%halo)
  call fill(g%cells, 4, 10)
  call fill(G % halo(:, 2), &
            2, 20)
  !$acc end host_data
  print '(a, i0, 1x, i0)', 'host ', g%cells(3), g%halo(2, 2)
  !$acc exit data copyout(g%cells, g%halo) delete(g)
  print '(a, i0, 1x, i0)', 'back ', g%cells(3), g%halo(2, 2)
end program
