! The Fortran form of timing.h.
subroutine time_steps()
  integer(8) :: start, now, rate, steps
  call system_clock(start, rate)
  print '(a,es14.6)', 'checksum ', step()
  call system_clock(now)
  steps = 1
  if (now - start < rate) then
    start = now
    steps = 0
    do while (4 * (now - start) < rate)
      if (step() < 0) stop 1
      steps = steps + 1
      call system_clock(now)
    end do
  end if
  print '(a,f12.4,a)', 'step time ', 1d3 * (now - start) / rate / steps, ' ms'
end subroutine
