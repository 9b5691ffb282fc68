! The Fortran form of timing.h. subroutine time_steps() integer(8) :: start, now, rate, steps print '(a,es14.6)',
'checksum ', step() flush (6) call system_clock(start, rate) steps = 0 do if (step() < 0) stop 1 steps = steps + 1 call
system_clock(now) if (4 * (now - start) > rate) exit end do print '(a,f12.4,a)', 'step time ', 1d3 * (now - start) /
rate / steps, ' ms' end subroutine
