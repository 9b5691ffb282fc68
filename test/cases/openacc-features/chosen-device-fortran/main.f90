program chosen_device
  use openacc
  implicit none
  integer(acc_device_kind) :: host = acc_device_not_host

  call acc_init(acc_device_host)
  call report()
  ! A variable may have the name of a device type.
  call acc_init(host)
  call report()
  !$acc init device_num(1)
  call report()
  if (host /= acc_device_host) call acc_init_device(2, acc_get_device_type())
  call report()
contains
  subroutine report()
    if (acc_get_device_type() == acc_device_host) then
      print '(a)', 'host'
    else
      print '(a, i0)', 'accelerator ', acc_get_device_num(acc_device_not_host)
    end if
  end subroutine
end program
