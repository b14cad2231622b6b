#!/usr/bin/env bash
# Builds Parka for the AMD card in this machine, runs every HIP test on it, and writes a report.
#
#   tools/check-amd.sh [FOLDER [CMAKE_OPTION...]]
#
# FOLDER, build/amd by default, gets report.txt, junit.xml and a log of each step. The exit status
# is 0 only if every step passed, 1 if one failed, and 64 for bad usage.
set -uo pipefail

source=$(realpath "$(dirname "$0")/..")
folder=${1:-$source/build/amd}
if [[ $folder == -* ]]; then
  sed -n '2,7s/^# \?//p' "$0"
  [[ $folder == -h || $folder == --help ]] && exit 0
  exit 64
fi
mkdir -p "$folder" || exit 1
folder=$(realpath "$folder")
build=$folder/build
report=$folder/report.txt
rm -f "$report" "$folder"/junit.xml "$folder"/{configure,build,device,tests,spills}.log

say() { printf '%s\n' "$@" | tee -a "$report"; }

# step NAME COMMAND... keeps the output in NAME.log, and quotes its end after a failure.
step() {
  local log=$folder/$1.log start=$SECONDS
  if "${@:2}" >"$log" 2>&1; then
    say "$1: passed in $((SECONDS - start)) s"
  else
    say "$1: FAILED; the end of $log:" "$(tail -n 40 "$log")"
    return 1
  fi
}

check() {
  # A cache from an earlier night would hide a new ROCm.
  step configure cmake --fresh -S "$source" -B "$build" -DCMAKE_BUILD_TYPE=Release \
    -DBUILD_TESTING=ON -DPARKA_ENABLE_HIP=ON -DPARKA_ENABLE_CUDA=OFF "$@" || return
  say "$(sed -n 's/^--   /  /p' "$folder/configure.log")"
  step build cmake --build "$build" --parallel "$(nproc)" || return
  # Without a card every test would be skipped, which ctest counts as success.
  step device "$build/bin/parka-info" --require hip || return
  say "$("$build/bin/parka-info")"

  local status=0
  local ctest=(ctest --test-dir "$build" --output-on-failure --no-tests=error)
  step tests "${ctest[@]}" -L '^hip$' --output-junit "$folder/junit.xml" || status=1
  say "$(grep -E '^ *[0-9]+/[0-9]+ Test' "$folder/tests.log")"
  step spills "${ctest[@]}" -L '^spills$' || status=1
  return $status
}

say "Parka on an AMD card" \
  "date: $(date --utc +%FT%TZ)" \
  "machine: $(uname --nodename --kernel-release --machine)" \
  "revision: $(git -C "$source" describe --always --dirty 2>/dev/null || echo unknown)"
if check "${@:2}"; then
  say "result: PASSED"
else
  say "result: FAILED"
  exit 1
fi
