// The Kokkos form, on Kokkos's default space, with the settings that its users would try.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <algorithm>
#include <optional>

#include "problem.h"

namespace {

using Space = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Space>;
using Teams = Kokkos::TeamPolicy<Space>;
using Team = Teams::member_type;
template <int rank> using Box = Kokkos::MDRangePolicy<Space, Kokkos::Rank<rank>>;
template <class Data, class Layout = Space::array_layout, class Memory = Space::memory_space>
using View = Kokkos::View<Data, Layout, Memory, Kokkos::MemoryUnmanaged>;
using Bins = Kokkos::Experimental::ScatterView<uint32_t *>;

// On a GPU the first index is the contiguous one, so a box's axes are named in reverse.
constexpr bool is_gpu = std::is_same_v<Space::array_layout, Kokkos::LayoutLeft>;
using Index = std::conditional_t<is_gpu, int, int64_t>;

std::optional<Kokkos::Experimental::Graph<Space>> graph;
std::optional<Kokkos::Random_XorShift64_Pool<Space>> generators;
std::optional<Bins> private_bins;
std::vector<Space> instances;

void start(int device, int threads) {
  Kokkos::InitializationSettings settings;
  Kokkos::initialize(is_gpu ? settings.set_device_id(device) : settings.set_num_threads(threads));
}

void reset() {
  graph.reset();
  generators.reset();
  private_bins.reset();
  instances.clear();
}

template <class T> View<const T *> input(const void *data, int64_t count) {
  return View<const T *>(static_cast<const T *>(data), count);
}

template <class T> View<T *> output(const bench_problem *p) {
  return View<T *>(static_cast<T *>(p->out), p->count);
}

template <int rank> int64_t extent(const bench_problem *p, int axis) {
  return p->extent[is_gpu ? rank - 1 - axis : axis];
}

template <class T> View<T **> matrix(const bench_problem *p, T *data) {
  return View<T **>(data, extent<2>(p, 0), extent<2>(p, 1));
}

template <class T> View<T ***> cube(const bench_problem *p, T *data) {
  return View<T ***>(data, extent<3>(p, 0), extent<3>(p, 1), extent<3>(p, 2));
}

// Tile sizes from the contiguous axis outwards. Zeros leave the choice to Kokkos.
constexpr int gpu_tiles[][3] = {{0, 0, 0}, {32, 4, 2}, {64, 4, 1}, {256, 1, 1}, {4, 64, 1}};
constexpr int host_tiles[][3] = {
    {0, 0, 0}, {4096, 8, 8}, {4096, 32, 1}, {4096, 1, 1}, {4096, 1024, 1}};

template <int rank> Box<rank> box(const bench_problem *p, int margin, int tiling) {
  typename Box<rank>::point_type begin, end;
  typename Box<rank>::tile_type tile;
  for (int a = 0; a < rank; a++) {
    begin[a] = margin;
    end[a] = extent<rank>(p, a) - margin;
    tile[a] = is_gpu ? gpu_tiles[tiling][a]
                     : std::min<int64_t>(host_tiles[tiling][rank - 1 - a], end[a] - begin[a]);
  }
  return Box<rank>(begin, end, tile);
}

template <class T> struct Triad {
  View<const T *> x, y;
  View<T *> out;
  explicit Triad(const bench_problem *p)
      : x(input<T>(p->x, p->count)), y(input<T>(p->y, p->count)), out(output<T>(p)) {}
  KOKKOS_FUNCTION void operator()(int64_t i) const { out(i) = x(i) + 3 * y(i); }
};

template <class T> void triad(bench_problem *p, int) {
  Kokkos::parallel_for(Range(0, p->count), Triad<T>(p));
  Space().fence();
}

void box_triad(bench_problem *p, int tiling) {
  const auto x = matrix(p, static_cast<const double *>(p->x));
  const auto y = matrix(p, static_cast<const double *>(p->y));
  const auto out = matrix(p, static_cast<double *>(p->out));
  Kokkos::parallel_for(
      box<2>(p, 0, tiling), KOKKOS_LAMBDA(Index i, Index j) { out(i, j) = x(i, j) + 3 * y(i, j); });
  Space().fence();
}

void launches(bench_problem *p, int) {
  const Triad<double> body(p);
  for (int64_t first = 0; first < p->count; first += p->extent[1])
    Kokkos::parallel_for(Range(first, first + p->extent[1]), body);
  Space().fence();
}

void replay(bench_problem *p, int) {
  if (!graph)
    graph = Kokkos::Experimental::create_graph([&](const auto &root) {
      Kokkos::Experimental::GraphNodeRef<Space> last = root;
      for (int64_t first = 0; first < p->count; first += p->extent[1])
        last = last.then_parallel_for(Range(first, first + p->extent[1]), Triad<double>(p));
    });
  graph->submit();
  Space().fence();
}

void churn(const Space &on, View<const uint64_t *> x, View<uint64_t *> out, int steps) {
  Kokkos::parallel_for(
      Range(on, 0, x.size()), KOKKOS_LAMBDA(int64_t i) { out(i) = bench_churn(x(i), steps); });
}

void heavy(bench_problem *p, int) {
  churn(Space(), input<uint64_t>(p->x, p->count), output<uint64_t>(p), BENCH_HEAVY_STEPS);
  Space().fence();
}

void stencil(bench_problem *p, int tiling) {
  const auto x = cube(p, static_cast<const double *>(p->x));
  const auto out = cube(p, static_cast<double *>(p->out));
  Kokkos::parallel_for(
      box<3>(p, 1, tiling), KOKKOS_LAMBDA(Index i, Index j, Index k) {
        out(i, j, k) = BENCH_LAPLACIAN(x(i, j, k), x(i - 1, j, k), x(i + 1, j, k), x(i, j - 1, k),
                                       x(i, j + 1, k), x(i, j, k - 1), x(i, j, k + 1));
      });
  Space().fence();
}

View<const double **, Kokkos::LayoutRight> row_major(const bench_problem *p, const void *data) {
  return View<const double **, Kokkos::LayoutRight>(static_cast<const double *>(data), p->extent[0],
                                                    p->extent[1]);
}

View<double **, Kokkos::LayoutLeft> column_major_output(const bench_problem *p) {
  return View<double **, Kokkos::LayoutLeft>(static_cast<double *>(p->out), p->extent[0],
                                             p->extent[1]);
}

void change_layout(bench_problem *p, int) {
  Kokkos::deep_copy(column_major_output(p), row_major(p, p->x));
}

void team_transpose(bench_problem *p, int threads) {
  constexpr int side = 32;
  using Tile = View<double[side][side + 1], Kokkos::LayoutRight, Space::scratch_memory_space>;
  const auto x = row_major(p, p->x);
  const auto out = column_major_output(p);
  const int rows = x.extent_int(0), columns = x.extent_int(1), across = (columns + side - 1) / side;
  Teams teams((rows + side - 1) / side * across, is_gpu ? threads : 1, is_gpu ? side : 1);
  Kokkos::parallel_for(
      teams.set_scratch_size(0, Kokkos::PerTeam(Tile::shmem_size())),
      KOKKOS_LAMBDA(const Team &team) {
        const Tile tile(team.team_scratch(0));
        const int top = team.league_rank() / across * side;
        const int left = team.league_rank() % across * side;
        const int height = Kokkos::min(+side, rows - top);
        const int width = Kokkos::min(+side, columns - left);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, height), [&](int i) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, width),
                               [&](int j) { tile(i, j) = x(top + i, left + j); });
        });
        team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, width), [&](int j) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, height),
                               [&](int i) { out(top + i, left + j) = tile(i, j); });
        });
      });
  Space().fence();
}

void randoms(bench_problem *p, int per_state) {
  if (!generators) generators.emplace(1);
  const auto pool = *generators;
  const auto out = output<double>(p);
  const int64_t count = p->count, states = (count + per_state - 1) / per_state;
  Kokkos::parallel_for(
      Range(0, states), KOKKOS_LAMBDA(int64_t first) {
        auto generator = pool.get_state();
        for (int64_t i = first; i < count; i += states) out(i) = generator.drand();
        pool.free_state(generator);
      });
  Space().fence();
}

template <class T> void sum(bench_problem *p, int) {
  const auto x = input<T>(p->x, p->count);
  T total;
  Kokkos::parallel_reduce(
      Range(0, p->count), KOKKOS_LAMBDA(int64_t i, T &part) { part += x(i); }, total);
  p->result.sum = total;
}

void box2_sum(bench_problem *p, int tiling) {
  const auto x = matrix(p, static_cast<const double *>(p->x));
  Kokkos::parallel_reduce(
      box<2>(p, 0, tiling), KOKKOS_LAMBDA(Index i, Index j, double &part) { part += x(i, j); },
      p->result.sum);
}

void box3_sum(bench_problem *p, int tiling) {
  const auto x = cube(p, static_cast<const double *>(p->x));
  Kokkos::parallel_reduce(
      box<3>(p, 0, tiling),
      KOKKOS_LAMBDA(Index i, Index j, Index k, double &part) { part += x(i, j, k); },
      p->result.sum);
}

template <class T> void dot(bench_problem *p, int) {
  const auto x = input<T>(p->x, p->count), y = input<T>(p->y, p->count);
  T total;
  Kokkos::parallel_reduce(
      Range(0, p->count), KOKKOS_LAMBDA(int64_t i, T &part) { part += x(i) * y(i); }, total);
  p->result.sum = total;
}

void largest(bench_problem *p, int) {
  const auto x = input<double>(p->x, p->count);
  Kokkos::parallel_reduce(
      Range(0, p->count),
      KOKKOS_LAMBDA(int64_t i, double &top) {
        if (x(i) > top) top = x(i);
      },
      Kokkos::Max<double>(p->result.max));
}

void minloc(bench_problem *p, int) {
  using Reducer = Kokkos::MinLoc<double, int64_t>;
  const auto x = input<double>(p->x, p->count);
  Reducer::value_type found;
  Kokkos::parallel_reduce(
      Range(0, p->count),
      KOKKOS_LAMBDA(int64_t i, Reducer::value_type &best) {
        if (x(i) < best.val) best = {x(i), i};
      },
      Reducer(found));
  p->result.min = found.val;
  p->result.index = found.loc;
}

void moments(bench_problem *p, int) {
  const auto x = input<double>(p->x, p->count);
  Kokkos::parallel_reduce(
      Range(0, p->count),
      KOKKOS_LAMBDA(int64_t i, double &total, double &squares, double &min, double &max) {
        const double value = x(i);
        total += value;
        squares += value * value;
        if (value < min) min = value;
        if (value > max) max = value;
      },
      p->result.sum, p->result.squares, Kokkos::Min<double>(p->result.min),
      Kokkos::Max<double>(p->result.max));
}

struct ColumnSums {
  using value_type = double[];
  int value_count;
  View<const double **, Kokkos::LayoutRight> x;
  KOKKOS_FUNCTION void operator()(int64_t i, value_type sums) const {
    for (int j = 0; j < BENCH_COLUMNS; j++) sums[j] += x(i, j);
  }
};

void column_sums(bench_problem *p, int) {
  Kokkos::parallel_reduce(
      Range(0, p->extent[0]), ColumnSums{BENCH_COLUMNS, row_major(p, p->x)},
      View<double *, Kokkos::LayoutRight, Kokkos::HostSpace>(p->result.columns, BENCH_COLUMNS));
  Space().fence();
}

template <class T> void scan(bench_problem *p, int) {
  const auto x = input<T>(p->x, p->count);
  const auto out = output<T>(p);
  Kokkos::parallel_scan(
      Range(0, p->count), KOKKOS_LAMBDA(int64_t i, T &before, bool final) {
        const T value = x(i);
        if (final) out(i) = before;
        before += value;
      });
  Space().fence();
}

void histogram(bench_problem *p, int) {
  const auto x = input<double>(p->x, p->count);
  const Kokkos::View<uint32_t *> out(static_cast<uint32_t *>(p->out), BENCH_BINS);
  if (!private_bins) private_bins.emplace(out);
  const Bins bins = *private_bins;
  Kokkos::deep_copy(Space(), out, 0);
  private_bins->reset_except(out);
  Kokkos::parallel_for(
      Range(0, p->count),
      KOKKOS_LAMBDA(int64_t i) { bins.access()(int(x(i) * int(BENCH_BINS))) += 1; });
  bins.contribute_into(out);
  Space().fence();
}

void sort(bench_problem *p, int) {
  const Kokkos::View<uint32_t *> keys(static_cast<uint32_t *>(p->out), p->count);
  Kokkos::deep_copy(Space(), keys, input<uint32_t>(p->x, p->count));
  Kokkos::sort(Space(), keys);
  Space().fence();
}

// With no lanes, a team of automatic size takes a row. Otherwise each of its threads does.
struct RowTeams {
  int rows, lanes, rows_per_team;
  RowTeams(int64_t row_count, int lane_count)
      : rows(int(row_count)), lanes(lane_count),
        rows_per_team(is_gpu ? 256 / std::max(lanes, 1) : 16) {}
  Teams policy() const {
    if (lanes == 0) return Teams(rows, Kokkos::AUTO);
    return Teams((rows + rows_per_team - 1) / rows_per_team, is_gpu ? rows_per_team : 1, lanes);
  }
  KOKKOS_FUNCTION auto rows_of(const Team &team) const {
    const int first = team.league_rank() * rows_per_team;
    return Kokkos::TeamThreadRange(team, first, Kokkos::min(first + rows_per_team, +rows));
  }
};

void yax(bench_problem *p, int lanes) {
  const RowTeams teams(p->extent[0], lanes);
  const int columns = int(p->extent[1]);
  const auto a = row_major(p, p->matrix);
  const auto x = input<double>(p->x, columns), y = input<double>(p->y, teams.rows);
  const auto row_per_team = KOKKOS_LAMBDA(const Team &team, double &total) {
    const int i = team.league_rank();
    double product;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, columns),
        [&](int j, double &part) { part += a(i, j) * x(j); }, product);
    Kokkos::single(Kokkos::PerTeam(team), [&] { total += y(i) * product; });
  };
  const auto row_per_thread = KOKKOS_LAMBDA(const Team &team, double &total) {
    Kokkos::parallel_for(teams.rows_of(team), [&](int i) {
      double product;
      Kokkos::parallel_reduce(
          Kokkos::ThreadVectorRange(team, columns),
          [&](int j, double &part) { part += a(i, j) * x(j); }, product);
      Kokkos::single(Kokkos::PerThread(team), [&] { total += y(i) * product; });
    });
  };
  if (lanes == 0)
    Kokkos::parallel_reduce(teams.policy(), row_per_team, p->result.sum);
  else
    Kokkos::parallel_reduce(teams.policy(), row_per_thread, p->result.sum);
}

void spmv(bench_problem *p, int lanes) {
  const RowTeams teams(p->count, lanes);
  const int64_t most_entries = 12 * p->count;
  const auto row_start = input<int32_t>(p->row_start, p->count + 1);
  const auto column = input<int32_t>(p->column, most_entries);
  const auto a = input<double>(p->matrix, most_entries), x = input<double>(p->x, p->count);
  const auto out = output<double>(p);
  const auto row_per_index = KOKKOS_LAMBDA(int i) {
    double product = 0;
    for (int k = row_start(i); k < row_start(i + 1); k++) product += a(k) * x(column(k));
    out(i) = product;
  };
  const auto row_per_thread = KOKKOS_LAMBDA(const Team &team) {
    Kokkos::parallel_for(teams.rows_of(team), [&](int i) {
      double product;
      Kokkos::parallel_reduce(
          Kokkos::ThreadVectorRange(team, row_start(i), row_start(i + 1)),
          [&](int k, double &part) { part += a(k) * x(column(k)); }, product);
      Kokkos::single(Kokkos::PerThread(team), [&] { out(i) = product; });
    });
  };
  if (lanes == 0)
    Kokkos::parallel_for(Range(0, p->count), row_per_index);
  else
    Kokkos::parallel_for(teams.policy(), row_per_thread);
  Space().fence();
}

void allocate(bench_problem *p, int on_instance) {
  const auto block =
      on_instance ? Kokkos::View<char *>(
                        Kokkos::view_alloc(Space(), Kokkos::WithoutInitializing, "block"), p->count)
                  : Kokkos::View<char *>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "block"),
                                         p->count);
  p->result.index = block.data() != nullptr;
}

template <class T> using HostView = View<T *, Space::array_layout, Kokkos::HostSpace>;

void download(bench_problem *p, int) {
  Kokkos::deep_copy(HostView<double>(static_cast<double *>(p->out), p->count),
                    input<double>(p->x, p->count));
}

void pipeline(bench_problem *p, int) {
  if (instances.empty())
    instances = Kokkos::Experimental::partition_space(Space(), std::vector<int>(p->parameter, 1));
  const int64_t n = p->extent[1];
  for (int row = 0; row < p->extent[0]; row++) {
    const Space &on = instances[row % p->parameter];
    const View<uint64_t *> work(static_cast<uint64_t *>(p->work) + row * n, n);
    Kokkos::deep_copy(on, work,
                      HostView<const uint64_t>(static_cast<const uint64_t *>(p->x) + row * n, n));
    churn(on, work, work, BENCH_PIPELINE_STEPS);
    Kokkos::deep_copy(on, HostView<uint64_t>(static_cast<uint64_t *>(p->out) + row * n, n), work);
  }
  for (const Space &on : instances) on.fence();
}

#define TILINGS(operation, run)                                                                    \
  {operation, "default tiles", run, 0}, {operation, "tiling 1", run, 1},                           \
      {operation, "tiling 2", run, 2}, {operation, "tiling 3", run, 3},                            \
      {operation, "tiling 4", run, 4}

const bench_way ways[] = {
    {BENCH_TRIAD, "range", triad<double>, 0},
    {BENCH_TRIAD_F32, "range", triad<float>, 0},
    TILINGS(BENCH_BOX_TRIAD, box_triad),
    {BENCH_LAUNCHES, "range", launches, 0},
    {BENCH_GRAPH, "graph", replay, 0},
    {BENCH_HEAVY, "range", heavy, 0},
    TILINGS(BENCH_STENCIL, stencil),
    {BENCH_TRANSPOSE, "deep_copy", change_layout, 0},
    {BENCH_TEAM_TRANSPOSE, "GPU teams of 4 x 32", team_transpose, 4},
    {BENCH_TEAM_TRANSPOSE, "GPU teams of 8 x 32", team_transpose, 8},
    {BENCH_RANDOM, "1 per state", randoms, 1},
    {BENCH_RANDOM, "16 per state", randoms, 16},
    {BENCH_RANDOM, "64 per state", randoms, 64},
    {BENCH_RANDOM, "256 per state", randoms, 256},
    {BENCH_SUM, "range", sum<double>, 0},
    {BENCH_SUM_F32, "range", sum<float>, 0},
    {BENCH_SUM_I32, "range", sum<int32_t>, 0},
    TILINGS(BENCH_BOX2_SUM, box2_sum),
    TILINGS(BENCH_BOX3_SUM, box3_sum),
    {BENCH_DOT, "range", dot<double>, 0},
    {BENCH_DOT_F32, "range", dot<float>, 0},
    {BENCH_MAX, "range", largest, 0},
    {BENCH_MINLOC, "range", minloc, 0},
    {BENCH_MOMENTS, "combined reducers", moments, 0},
    {BENCH_COLUMN_SUMS, "array reducer", column_sums, 0},
    {BENCH_SCAN_I64, "range", scan<int64_t>, 0},
    {BENCH_SCAN_I32, "range", scan<int32_t>, 0},
    {BENCH_SCAN, "range", scan<double>, 0},
    {BENCH_HISTOGRAM, "ScatterView", histogram, 0},
    {BENCH_SORT_U32, "sort", sort, 0},
    {BENCH_YAX, "team per row", yax, 0},
    {BENCH_YAX, "4 lanes per row", yax, 4},
    {BENCH_YAX, "8 lanes per row", yax, 8},
    {BENCH_YAX, "32 lanes per row", yax, 32},
    {BENCH_SPMV, "range", spmv, 0},
    {BENCH_SPMV, "2 lanes per row", spmv, 2},
    {BENCH_SPMV, "4 lanes per row", spmv, 4},
    {BENCH_SPMV, "8 lanes per row", spmv, 8},
    {BENCH_ALLOCATE, "view", allocate, 0},
    {BENCH_ALLOCATE, "view on an instance", allocate, 1},
    {BENCH_DOWNLOAD, "deep_copy", download, 0},
    {BENCH_PIPELINE, "instances", pipeline, 0},
};

} // namespace

const bench_form bench_kokkos = {Space::name(), ways, BENCH_LENGTH(ways), start, reset};
