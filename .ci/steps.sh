# shellcheck shell=bash
# Runs named steps: the step `a-b` is the caller's function `step_a_b`.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cores=$(nproc)
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=$cores CTEST_PARALLEL_LEVEL=$cores
# Tests run side by side, so an idle thread must give up its core.
export OMP_WAIT_POLICY=passive

# Every step runs, whatever became of those before it, and a summary comes last.
run_steps() {
  local step start failed=0 summary=()
  for step in "$@"; do
    if ! declare -F "step_${step//-/_}" >/dev/null; then
      echo "$0: no step is called '$step'. The steps are:" \
        "$(compgen -A function step_ | cut -c6- | tr _ - | xargs)" >&2
      return 64
    fi
  done
  for step in "$@"; do
    printf '\n==== %s\n' "$step"
    start=$SECONDS
    # Inside `if` or `||`, bash would ignore -e.
    (
      set -euo pipefail
      "step_${step//-/_}"
    )
    local status=$? verdict=ok
    if ((status != 0)); then verdict=FAILED failed=$((failed + 1)); fi
    summary+=("$(printf '%-14s %-6s %5d s' "$step" $verdict $((SECONDS - start)))")
  done
  printf '\n==== summary\n'
  printf '%s\n' "${summary[@]}"
  echo "steps: $(($# - failed)) passed, $failed failed"
  ((failed == 0))
}

# run_tests NAME OPTION... runs the tests of build/NAME.
run_tests() {
  ctest --test-dir "build/$1" --output-on-failure --no-tests=error "${@:2}"
}
