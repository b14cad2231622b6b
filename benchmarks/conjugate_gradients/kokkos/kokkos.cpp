// Kokkos in three ways: dot products returned to the host, as most programs have them; kept on the
// device; and kept on the device in one of its experimental graphs.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <strings.h>

#include "peer.h"
#include "row_product.hpp"

namespace {

using Space = Kokkos::DefaultExecutionSpace;
using Vector = Kokkos::View<double *>;
using Scalar = Kokkos::View<double, Kokkos::MemoryUnmanaged>;
template <class T> using Borrowed = Kokkos::View<T *, Kokkos::MemoryUnmanaged>;

KOKKOS_INLINE_FUNCTION double value_of(double number) { return number; }
KOKKOS_INLINE_FUNCTION double value_of(const Scalar &number) { return number(); }

template <int ahead> struct Multiply {
  linear_system a;
  Borrowed<double> p, ap;
  KOKKOS_FUNCTION void operator()(int i, double &pap) const {
    const double sum = row_product<ahead>(a, i, p.data());
    ap(i) = sum;
    pap += p(i) * sum;
  }
};

template <class Number> struct UpdateResidual {
  Number old_rr, pap;
  Borrowed<double> ap, r;
  KOKKOS_FUNCTION void operator()(int i, double &rr) const {
    const double before = r(i), product = ap(i);
    const double residual = before - value_of(old_rr) / value_of(pap) * product;
    r(i) = residual;
    rr += residual * residual;
  }
};

template <class Number> struct Advance {
  Number old_rr, rr, pap;
  Borrowed<double> r, x, p;
  KOKKOS_FUNCTION void operator()(int i) const {
    const double solution = x(i), direction = p(i), residual = r(i);
    const double alpha = value_of(old_rr) / value_of(pap), beta = value_of(rr) / value_of(old_rr);
    x(i) = solution + alpha * direction;
    p(i) = residual + beta * direction;
  }
};

struct Start {
  const double *b;
  Borrowed<double> r, p;
  KOKKOS_FUNCTION void operator()(int i, double &rr) const {
    r(i) = p(i) = b[i];
    rr += b[i] * b[i];
  }
};

struct Solver {
  Space space;
  Kokkos::RangePolicy<Kokkos::IndexType<int>> rows;
  Vector r, p, ap, dots{"r . r", PEER_BATCH};
  Kokkos::View<double> pap{"p . A p"};
  Kokkos::View<double *, Kokkos::SharedHostPinnedSpace> history{"history", PEER_BATCH};
  Borrowed<double> x;
  Multiply<1> multiply;

  explicit Solver(const linear_system &a)
      : rows(space, 0, a.rows), r("r", a.rows), p("p", a.rows), ap("A p", a.rows), x(a.x, a.rows),
        multiply{a, p, ap} {
    Kokkos::parallel_reduce(rows, Start{a.b, r, p}, rr(-1));
  }

  Scalar rr(int k) const { return Scalar(dots.data() + (k + PEER_BATCH) % PEER_BATCH); }
  UpdateResidual<Scalar> update(int k) const { return {rr(k - 1), pap, ap, r}; }
  Advance<Scalar> advance(int k) const { return {rr(k - 1), rr(k), pap, r, x, p}; }

  bool continues() const {
    Kokkos::deep_copy(space, history, dots);
    space.fence();
    return peer_continues(history.data()) != 0;
  }
};

} // namespace

void kokkos_host_scalars(const linear_system *system) {
  const Solver s(*system);
  double old_rr = 0, pap = 0, history[PEER_BATCH];
  Kokkos::deep_copy(old_rr, s.rr(-1));
  do {
    for (double &rr : history) {
      Kokkos::parallel_reduce(s.rows, s.multiply, pap);
      Kokkos::parallel_reduce(s.rows, UpdateResidual<double>{old_rr, pap, s.ap, s.r}, rr);
      Kokkos::parallel_for(s.rows, Advance<double>{old_rr, rr, pap, s.r, s.x, s.p});
      old_rr = rr;
    }
    s.space.fence();
  } while (peer_continues(history) != 0);
}

void kokkos_device_scalars(const linear_system *system) {
  const Solver s(*system);
  do {
    for (int k = 0; k < PEER_BATCH; k++) {
      Kokkos::parallel_reduce(s.rows, s.multiply, s.pap);
      Kokkos::parallel_reduce(s.rows, s.update(k), s.rr(k));
      Kokkos::parallel_for(s.rows, s.advance(k));
    }
  } while (s.continues());
}

template <int ahead> static void solve_in_graph(const linear_system *system) {
  const Solver s(*system);
  const Multiply<ahead> multiply{*system, s.p, s.ap};
  auto batch = Kokkos::Experimental::create_graph([&](const auto &root) {
    Kokkos::Experimental::GraphNodeRef<Space> last = root;
    for (int k = 0; k < PEER_BATCH; k++)
      last = last.then_parallel_reduce(s.rows, multiply, s.pap)
                 .then_parallel_reduce(s.rows, s.update(k), s.rr(k))
                 .then_parallel_for(s.rows, s.advance(k));
  });
  do batch.submit();
  while (s.continues());
}

void kokkos_graph(const linear_system *system) { solve_in_graph<1>(system); }

void kokkos_graph_loads_ahead(const linear_system *system) { solve_in_graph<7>(system); }

int kokkos_start(const char *space, int device) {
  if (strcasecmp(space, Space::name()) != 0) return 0;
  Kokkos::initialize(Kokkos::InitializationSettings().set_device_id(device));
  return 1;
}

void kokkos_stop() { Kokkos::finalize(); }
