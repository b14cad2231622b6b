! Calls the library as an event generator would. Exits with 77 if the space has no device.
program generator
  use, intrinsic :: iso_c_binding
  use parka_me
  implicit none
  interface
    integer(c_int) function parka_space_status(space) bind(c)
      import
      integer(c_int), value :: space
    end function
  end interface
  integer, parameter :: events = 3
  integer(c_int), parameter :: default_space = -1
  real(c_double), parameter :: mass = 170
  type(parka_me_process), pointer :: process
  type(parka_me_parameters), target :: parameters
  type(c_ptr) :: me
  real(c_double) :: p(0:3, 4, events), g_s(events), squares(events)
  integer(c_int32_t) :: helicity(events), flow(events), signs(4), tags(2, 4)
  character(64) :: card
  integer :: unit

  if (parka_space_status(default_space) /= 0) stop 77
  write (card, "(a, i0, a)") "card", getpid(), ".dat"
  open (newunit=unit, file=card)
  write (unit, "(a)") "Block mass", "6 1.7D+02", "DECAY 6 0", "Block sminputs", "3 0.1"
  flush (unit)
  process => parka_me_find_process("gg_tt  ")
  parameters = parka_me_default_parameters(process)
  if (parka_me_read_card(process, card, parameters) /= 0) error stop "card"
  close (unit, status="delete")
  if (process%flows /= 2 .or. abs(parameters%stop_right - 0.8327528d0) > 1d-12) error stop "layout"
  me = parka_me_create(process, parka_me_options(parameters=c_loc(parameters)))

  ! At threshold |M|^2 = 7 g_s^4 / 48, and the two flows are equal.
  p = 0
  p(0, :, :) = mass
  p(3, 1, :) = mass
  p(3, 2, :) = -mass
  g_s = [1d0, 1.1d0, 1.2d0]
  if (parka_me_compute(me, events, p, squares, g_s, helicity_random=[0.1d0, 0.5d0, 0.9d0], &
                       helicity=helicity, flow_random=[0.2d0, 0.49d0, 0.51d0], flow=flow) /= 0) &
    error stop "compute"
  if (any(abs(squares/(7*g_s**4/48) - 1) > 1d-12)) error stop "squares"
  if (any(flow /= [0, 0, 1])) error stop "flows"
  if (helicity(1) >= helicity(3)) error stop "helicities"
  if (parka_me_helicities(process, 0, signs) /= 0) error stop "signs"
  if (any(signs /= [1, 1, 1, -1])) error stop "signs"
  if (parka_me_colour_tags(process, 0, tags) /= 0) error stop "tags"
  if (tags(1, 3) /= tags(1, 1) .or. tags(2, 4) /= tags(2, 2)) error stop "tags"
  call parka_me_destroy(me)
end program
