/* Defining kernels. Each macro is the signature of an ordinary function body:
 *
 *   PARKA_FOR(axpy, i, (double, a), (const double *, x), (double *, y)) { y[i] += a * x[i]; }
 *
 * `index` is one name for parka_range, or `(i, j, ...)` for parka_box; indices are int64_t. Up to
 * 31 `(type, name)` parameters follow. Iterations may run in any order, or one after another, so
 * they never wait for each other. */
#ifndef PARKA_PATTERNS_H
#define PARKA_PATTERNS_H

#include <parka/impl/generate.h>
#include <parka/reducers.h>
#include <parka/scatter.h>
#include <parka/team.h>

/* PARKA_FOR(name, index, parameters...)
 *
 *   for (i = begin; i < end; i++) body(i); */
#define PARKA_FOR(name, ...)                                                                       \
  PARKA_IMPL_RANGE_KERNEL(_FOR, name, PARKA_IMPL_TUPLE(PARKA_IMPL_FIRST(__VA_ARGS__)),             \
                          parka_sum_i32, ~, ~, __VA_ARGS__)

/* PARKA_REDUCE(name, index, (reducer, value), parameters...)
 *
 *   reducer value = identity;
 *   for (i = begin; i < end; i++) body(i, &value);
 *   *result = value;
 *
 * The body joins its part into `*value`, which holds some of the other parts. */
#define PARKA_REDUCE(name, index, ...)                                                             \
  PARKA_IMPL_RANGE_KERNEL(_REDUCE, name, PARKA_IMPL_TUPLE(index), PARKA_IMPL_FOLD(__VA_ARGS__), ~, \
                          __VA_ARGS__)

/* PARKA_REDUCE_ARRAY(name, index, (reducer, values), parameters...)
 *
 * The same, with `values` pointing to as many values as the launch asks for. */
#define PARKA_REDUCE_ARRAY(name, index, ...)                                                       \
  PARKA_IMPL_RANGE_KERNEL(_REDUCE_ARRAY, name, PARKA_IMPL_TUPLE(index),                            \
                          PARKA_IMPL_FOLD(__VA_ARGS__), ~, __VA_ARGS__)

/* PARKA_SCAN(name, index, (reducer, value), final, parameters...)
 *
 *   reducer value = identity;
 *   for (i = begin; i < end; i++) body(i, &value, true);
 *   *total = value;
 *
 * Before that call the body may run once with `final` false, and must then join the same part and
 * write nothing. Read `*value` before joining for an exclusive scan, or after for an inclusive. */
#define PARKA_SCAN(name, index, fold, ...)                                                         \
  PARKA_IMPL_RANGE_KERNEL(_SCAN, name, (index), PARKA_IMPL_UNPACK fold,                            \
                          PARKA_IMPL_FIRST(__VA_ARGS__), __VA_ARGS__)

/* PARKA_SCATTER(name, index, (parka_sum_TYPE, bins), parameters...)
 *
 *   for (i = begin; i < end; i++) body(i, bins);
 *
 * The body calls parka_scatter_add(bins, bin, amount) any number of times. */
#define PARKA_SCATTER(name, index, ...)                                                            \
  PARKA_IMPL_RANGE_KERNEL(_SCATTER, name, PARKA_IMPL_TUPLE(index), PARKA_IMPL_FOLD(__VA_ARGS__),   \
                          ~, __VA_ARGS__)

/* PARKA_TEAM_FOR(name, team, parameters...)
 *
 *   for each team of the league: on all its threads at once, body(team); */
#define PARKA_TEAM_FOR(name, ...)                                                                  \
  PARKA_IMPL_TEAM_KERNEL(_FOR, name, PARKA_IMPL_FIRST(__VA_ARGS__), parka_sum_i32, ~, ~,           \
                         __VA_ARGS__)

/* PARKA_TEAM_REDUCE(name, team, (reducer, value), parameters...)
 *
 * The same, and the result joins the `*value` of every thread. A team's own part therefore goes
 * inside parka_single. */
#define PARKA_TEAM_REDUCE(name, team, ...)                                                         \
  PARKA_IMPL_TEAM_KERNEL(_REDUCE, name, team, PARKA_IMPL_FOLD(__VA_ARGS__), ~, __VA_ARGS__)

/* In place of a kernel's name: its GPU blocks have at most `threads` threads, and the compiler
 * should leave room for `blocks` of them on each multiprocessor. */
#define parka_bounded(name, threads, blocks) (name, threads, blocks)

#define PARKA_IMPL_FOLD(...) PARKA_IMPL_UNPACK_TUPLE(PARKA_IMPL_FIRST(__VA_ARGS__))
#define PARKA_IMPL_UNPACK_TUPLE(tuple) PARKA_IMPL_UNPACK tuple

#endif
