/* Policies: the iterations that a launch runs. */
#ifndef PARKA_POLICY_H
#define PARKA_POLICY_H

#include <parka/function.h>
#include <parka/impl/preprocessor.h>

/* How host threads take their work. It never changes a result. GPUs always balance their load. */
typedef enum parka_schedule {
  PARKA_STATIC, /* one contiguous share each */
  PARKA_DYNAMIC /* a piece at a time, for iterations of uneven cost */
} parka_schedule;

typedef struct parka_range_policy {
  int64_t begin, end;
  parka_schedule schedule;
  int64_t chunk; /* iterations per piece of a dynamic parka_parallel_for; 0 is automatic */
} parka_range_policy;

/* [begin, end), then any other members: `parka_range(0, n, .schedule = PARKA_DYNAMIC)`. */
#define parka_range(...)                                                                           \
  PARKA_IMPL_SECOND(PARKA_IMPL_PASTE(PARKA_IMPL_RANGE_OF_, PARKA_IMPL_COUNT(__VA_ARGS__)),         \
                    PARKA_IMPL_RANGE)                                                              \
  (__VA_ARGS__)
#define PARKA_IMPL_RANGE(first, ...) ((parka_range_policy){.begin = (first), .end = __VA_ARGS__})
#define PARKA_IMPL_RANGE_OF_1 ~, PARKA_IMPL_HALF_A_RANGE
#define PARKA_IMPL_HALF_A_RANGE(end) parka_range_needs_a_begin_and_an_end

enum { PARKA_MAX_RANK = 6 };

typedef struct parka_axis {
  int64_t begin, end;
  int64_t tile; /* a hint for parka_parallel_for; 0 is automatic */
} parka_axis;

#define PARKA_IMPL_BOX_POLICY(rank)                                                                \
  typedef struct parka_box##rank##_policy {                                                        \
    parka_schedule schedule;                                                                       \
    parka_axis axis[rank];                                                                         \
  } parka_box##rank##_policy

/* parka_box2_policy to parka_box6_policy. */
PARKA_IMPL_BOX_POLICY(2);
PARKA_IMPL_BOX_POLICY(3);
PARKA_IMPL_BOX_POLICY(4);
PARKA_IMPL_BOX_POLICY(5);
PARKA_IMPL_BOX_POLICY(6);

/* A loop nest, outermost first, with one `(begin, end)` or `(begin, end, tile)` per axis:
 * `parka_box((0, rows), (0, columns))`. The last axis should be the contiguous one. */
#define parka_box(...)                                                                             \
  ((PARKA_IMPL_PASTE(PARKA_IMPL_POLICY_, PARKA_IMPL_COUNT(__VA_ARGS__))){                          \
      .axis = {PARKA_IMPL_EACH(PARKA_IMPL_AXIS, ~, __VA_ARGS__)}})
#define PARKA_IMPL_AXIS(head, axis) {PARKA_IMPL_AXIS_MEMBERS axis},
#define PARKA_IMPL_AXIS_MEMBERS(first, ...) .begin = (first), .end = __VA_ARGS__

typedef struct parka_team_policy {
  int64_t league;       /* the number of teams */
  int size;             /* threads per team; 0 is automatic */
  int lanes;            /* vector lanes per thread on a GPU: a power of two, or 0 for 1 */
  size_t scratch;       /* bytes of fast scratch per team */
  size_t large_scratch; /* bytes of scratch per team in the device's main memory */
  parka_schedule schedule;
} parka_team_policy;

/* A league, then any other members: `parka_teams(rows, .size = 128, .scratch = 4096)`. */
#define parka_teams(...) ((parka_team_policy){.league = __VA_ARGS__})

/* The policy type for each rank of kernel; teams count as rank 0. */
#define PARKA_IMPL_POLICY_0 parka_team_policy
#define PARKA_IMPL_POLICY_1 parka_range_policy
#define PARKA_IMPL_POLICY_2 parka_box2_policy
#define PARKA_IMPL_POLICY_3 parka_box3_policy
#define PARKA_IMPL_POLICY_4 parka_box4_policy
#define PARKA_IMPL_POLICY_5 parka_box5_policy
#define PARKA_IMPL_POLICY_6 parka_box6_policy

#endif
