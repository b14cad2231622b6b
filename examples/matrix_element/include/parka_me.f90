! The Fortran face of parka_me.h, which documents each name. Compile this file with your program,
! and link parka::me. Helicity and flow indices start at 0, as in C.
module parka_me
  use, intrinsic :: iso_c_binding
  implicit none
  private

  integer(c_int), parameter, public :: parka_me_double = 0, parka_me_mixed = 1, parka_me_float = 2
  integer(c_int), parameter, public :: parka_me_fastest = 0, parka_me_fused = 1, &
                                       parka_me_kernel = 2, parka_me_blas = 3

  type, bind(c), public :: parka_me_process
    type(c_ptr) :: name
    integer(c_int32_t) :: particles, pdg(8), helicities, flows
  end type

  type, bind(c), public :: parka_me_parameters
    real(c_double) :: alpha_s, top_mass, top_width, bottom_mass, bottom_yukawa, z_mass, z_width, &
                      higgs_mass, higgs_width, inverse_alpha, fermi_constant, stop_mass, &
                      stop_width, stop_left, stop_right
  end type

  type, bind(c), public :: parka_me_options
    type(c_ptr) :: queue = c_null_ptr, parameters = c_null_ptr
    integer(c_int) :: precision = parka_me_double, colour_sum = parka_me_fastest
    integer(c_size_t) :: work_bytes = 0
  end type

  ! For arrays on the device. parka_me_compute fills one in from Fortran arrays.
  type, bind(c), public :: parka_me_request
    integer(c_int64_t) :: events = 0
    type(c_ptr) :: momenta = c_null_ptr, g_s = c_null_ptr, squares = c_null_ptr, &
                   helicity_random = c_null_ptr, flow_random = c_null_ptr, &
                   helicity = c_null_ptr, flow = c_null_ptr, helicity_weights = c_null_ptr, &
                   flow_weights = c_null_ptr, timings = c_null_ptr
  end type

  public :: parka_me_find_process, parka_me_helicities, parka_me_colour_tags, &
            parka_me_default_parameters, parka_me_read_card, parka_me_create, parka_me_destroy, &
            parka_me_evaluate, parka_me_compute

  interface
    type(c_ptr) function find_process(name) bind(c, name="parka_me_find_process")
      import
      character(kind=c_char), intent(in) :: name(*)
    end function

    integer(c_int) function read_card(process, path, parameters) bind(c, name="parka_me_read_card")
      import
      type(parka_me_process), intent(in) :: process
      character(kind=c_char), intent(in) :: path(*)
      type(parka_me_parameters), intent(inout) :: parameters
    end function

    integer(c_int) function parka_me_helicities(process, helicity, signs) bind(c)
      import
      type(parka_me_process), intent(in) :: process
      integer(c_int), value :: helicity
      integer(c_int32_t), intent(out) :: signs(*)
    end function

    integer(c_int) function parka_me_colour_tags(process, flow, tags) bind(c)
      import
      type(parka_me_process), intent(in) :: process
      integer(c_int), value :: flow
      integer(c_int32_t), intent(out) :: tags(2, *)
    end function

    type(parka_me_parameters) function parka_me_default_parameters(process) bind(c)
      import
      type(parka_me_process), intent(in) :: process
    end function

    type(c_ptr) function parka_me_create(process, options) bind(c)
      import
      type(parka_me_process), intent(in) :: process
      type(parka_me_options), intent(in), optional :: options
    end function

    subroutine parka_me_destroy(me) bind(c)
      import
      type(c_ptr), value :: me
    end subroutine

    integer(c_int) function parka_me_evaluate(me, request) bind(c)
      import
      type(c_ptr), value :: me
      type(parka_me_request), intent(in) :: request
    end function
  end interface

contains

  function parka_me_find_process(name) result(process)
    character(*), intent(in) :: name
    type(parka_me_process), pointer :: process
    type(c_ptr) :: found
    found = find_process(trim(name)//c_null_char)
    process => null()
    if (c_associated(found)) call c_f_pointer(found, process)
  end function

  integer(c_int) function parka_me_read_card(process, path, parameters)
    type(parka_me_process), intent(in) :: process
    character(*), intent(in) :: path
    type(parka_me_parameters), intent(inout) :: parameters
    parka_me_read_card = read_card(process, trim(path)//c_null_char, parameters)
  end function

  ! parka_me_evaluate for arrays on the host; momenta is P(0:3, particles, events).
  integer(c_int) function parka_me_compute(me, events, momenta, squares, g_s, helicity_random, &
                                           helicity, flow_random, flow)
    type(c_ptr), intent(in) :: me
    integer, intent(in) :: events
    real(c_double), intent(in), target :: momenta(*)
    real(c_double), intent(out), target :: squares(*)
    real(c_double), intent(in), target, optional :: g_s(*), helicity_random(*), flow_random(*)
    integer(c_int32_t), intent(out), target, optional :: helicity(*), flow(*)
    type(parka_me_request) :: request
    request = parka_me_request(events=events, momenta=c_loc(momenta), squares=c_loc(squares))
    if (present(g_s)) request%g_s = c_loc(g_s)
    if (present(helicity_random)) request%helicity_random = c_loc(helicity_random)
    if (present(helicity)) request%helicity = c_loc(helicity)
    if (present(flow_random)) request%flow_random = c_loc(flow_random)
    if (present(flow)) request%flow = c_loc(flow)
    parka_me_compute = parka_me_evaluate(me, request)
  end function

end module
