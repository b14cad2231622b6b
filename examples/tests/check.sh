#!/bin/bash
# check.sh BIN_DIR EXAMPLE [MPIEXEC... -n]
#
# Runs an example as a user would, on $PARKA_SPACE, and checks what it prints.
set -euo pipefail
shopt -s inherit_errexit
bin=$1 example=$2 mpiexec=("${@:3}")
small=${PARKA_TEST_SMALL-}${PARKA_VECTOR_LEVEL-}
"$bin/test_space_is_usable"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# on RANKS ARGUMENT... Each number of ranks has its own number of threads.
on() { OMP_NUM_THREADS=$((4 / $1)) "${mpiexec[@]}" "$1" "$bin/$example" "${@:2}"; }

# prints EXPECTED COMMAND...
prints() {
  local output
  output=$("${@:2}")
  [[ $output == "$1" ]] || fail "${*:2} printed:" "$output" "and not:" "$1"
}

# near OUTPUT EXPECTED TOLERANCE compares the number on the last line with an awk expression.
near() {
  local value
  read -r _ value _ <<<"${1##*$'\n'}"
  [[ $value =~ ^-?[0-9] ]] || fail "'$value' is not a number"
  awk "BEGIN { exit !(($value - ($2)) ^ 2 <= ($3) ^ 2) }" || fail "$value is not within $3 of $2"
}

# refuses MESSAGE COMMAND... Arguments are read alike on every space, so one run is enough.
refuses() {
  [[ $PARKA_SPACE == serial && ! -v PARKA_VECTOR_LEVEL ]] || return 0
  local output
  ! output=$("${@:2}" 2>&1) || fail "${*:2} succeeded"
  [[ $output == *"$example: "*"$1"* ]] || fail "${*:2} printed:" "$output" "and not: $1"
}

check_tutorial() {
  prints 'y ends with 199998' "$bin/tutorial_1_axpy"
  prints $'pi is 3.141592654\nx^2 (1 - x) has area 0.0833, and peaks at x = 0.6667' \
    "$bin/tutorial_2_reduce"
  prints 'the centre is at 25.000 degrees' "$bin/tutorial_3_views"
  prints '9592 primes, and the thousandth is 7919' "$bin/tutorial_4_scan"
  prints 'the last weight is 0.010000000' "$bin/tutorial_5_teams"
  prints 'the sum is 5000050000' "$bin/tutorial_6_queues"
}

check_conjugate_gradients() {
  local points=47 history
  [[ ! $small ]] || points=13
  # The smallest cubes are solved exactly, in the middle of a batch.
  for n in 1 2 3 "$points"; do
    history=$("$bin/$example" "$n")
    near "$history" 0 1e-9
  done
  prints "$history" "$bin/$example" "$points"
  if [[ $PARKA_SPACE == openmp ]]; then
    prints "$history" env PARKA_SPACE=serial "$bin/$example" "$points"
    for threads in 1 2 3 7; do
      prints "$history" env OMP_NUM_THREADS=$threads "$bin/$example" "$points"
    done
  fi
  for bad in 0 -4 1291 12x 2.5 '' 99999999999999999999 --help; do
    refuses 'from 1 to 1290' "$bin/$example" "$bad"
  done
  refuses 'one argument' "$bin/$example" 8 8
}

# A step multiplies the initial sine by a known factor, so the scheme's own error has a closed form.
# It falls with the square of the spacing.
heat_error() {
  local pi='atan2(0, -1)' steps="int(($1 ^ 2 + 7) / 8)"
  local factor="1 - 12 * $1 ^ 2 / 64 / $steps * sin($pi / 2 / $1) ^ 2"
  echo "(exp(-3 * $pi ^ 2 / 64) - ($factor) ^ $steps) / sqrt(8)"
}

check_heat() {
  local sizes=(9 38) error
  [[ ! $small ]] || sizes=(11)
  # Four ranks have two planes each of the first grid, and unequal shares of the second.
  for n in "${sizes[@]}"; do
    error=$(on 1 "$n")
    near "$error" "$(heat_error "$n")" 1e-13
    near "$error" 0 "0.4 / $n ^ 2"
    prints "$error" on 2 "$n"
    prints "$error" on 4 "$n"
  done
  refuses 'from 9 (two planes for each rank)' on 4 8
  for bad in 4097 12x; do refuses 'from 3 ' on 1 "$bad"; done
  refuses 'one argument' on 1 8 8
}

# The energies are those of PySCF 2.15.1.
check_hartree_fock() {
  export OPENBLAS_NUM_THREADS=1
  local chain=(32 1.4) energy=-15.89613653246 history
  [[ ! $small ]] || chain=(6 1.4) energy=-3.08098467091
  # Two atoms make three rows of integrals, which leaves one rank without any.
  near "$(on 4)" -1.11671432506 1e-10
  history=$(on 1 "${chain[@]}")
  near "$history" "$energy" 1e-10
  prints "$history" on 2 "${chain[@]}"
  prints "$history" on 4 "${chain[@]}"
  for bad in 3 130; do refuses 'ATOMS must be an even number' on 2 "$bad"; done
  for bad in 0 1,4; do refuses 'SPACING must be' on 1 2 "$bad"; done
  refuses 'too many arguments' on 1 2 1.4 7
}

"check_$example"
