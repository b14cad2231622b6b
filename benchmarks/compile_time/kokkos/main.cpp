#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int count, char **words) {
  const Kokkos::ScopeGuard kokkos(count, words);
  const int64_t rows = 1024, columns = 1000, n = rows * columns;
  const Kokkos::View<double *> x("x", n), y("y", n), sums("sums", rows);

  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int64_t i) { x(i) = double(i % 8); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int64_t i) { y(i) += 2 * x(i); });
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<>(rows, Kokkos::AUTO),
      KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type &team) {
        const int64_t row = team.league_rank();
        double sum;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, columns),
            [&](int64_t j, double &part) { part += y(row * columns + j); }, sum);
        Kokkos::single(Kokkos::PerTeam(team), [&] { sums(row) = sum; });
      });

  double total, top, last_row;
  Kokkos::parallel_reduce(
      n, KOKKOS_LAMBDA(int64_t i, double &part) { part += y(i) * y(i); }, total);
  Kokkos::parallel_reduce(
      n, KOKKOS_LAMBDA(int64_t i, double &part) { part = Kokkos::max(part, y(i)); },
      Kokkos::Max<double>(top));
  Kokkos::deep_copy(last_row, Kokkos::subview(sums, rows - 1));
  std::printf("%s %.0f %.0f %.0f\n", Kokkos::DefaultExecutionSpace::name(), total, top, last_row);
}
