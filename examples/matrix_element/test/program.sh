#!/bin/sh
# Runs parka-me as a user would. Usage: program.sh PARKA_ME PART [ARGUMENT...]
set -eu
me=$1 part=$2
shift 2
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

fail() { echo "FAILED: $*" >&2 && exit 1; }

# refused MESSAGE ARGUMENT...
refused() {
  message=$1
  shift
  if "$me" "$@" >out 2>&1; then fail "parka-me $* succeeded"; fi
  grep -q -F -e "$message" out || fail "parka-me $* said: $(cat out)"
}

# holds EXPRESSION: evaluates it in awk.
holds() { awk "BEGIN { pi = atan2(0, -1); exit !($1) }" || fail "$1"; }

# field NAME: from the JSON on standard input.
field() { sed -E "s/.*\"$1\": ([^,}]*).*/\1/"; }

# A space without a device shows as skipped.
if ! "$me" bench --process ee_mumu --events 1 --seconds 0 >out 2>&1; then
  cat out
  grep -q -i -E 'device|driver' out && exit 77
  exit 1
fi

printf 'Block mass\n6 173\n23 91.188\nDECAY 6 0\nDECAY 23 2.441404\nBlock sminputs\n1 132.507\n2 1.16639e-5\n3 0.1\n' >card

files() {
  # At threshold, |M|^2 = 7 g_s^4 / 48.
  printf 'Event 0\n0 173 0 0 173\n1 173 0 0 -173\n2 173 0 0 0\n3 173 0 0 0\n' >event
  value=$("$me" eval --process gg_tt --card card - <event)
  holds "($value / (7 * (0.4 * pi)^2 / 48) - 1)^2 < 1e-24"
  scaled=$("$me" eval --process gg_tt --card card --alpha-s 0.2 event)
  holds "($scaled / $value - 4)^2 < 1e-24"
  printf '<LesHouchesEvents>\n<event>\n4 1 1 1 1 0.3\n' >lhe
  printf '%s 0 0 0 0 0 0 %s 173 0 0 9\n' '21 -1' 173 '21 -1' -173 '6 1' 0 '-6 1' 0 >>lhe
  printf '</event>\n</LesHouchesEvents>\n' >>lhe
  scaled=$("$me" eval --process gg_tt --card card --event-alpha-s lhe)
  holds "($scaled / $value - 9)^2 < 1e-22"

  { cat event && echo "ME $value"; } >good
  "$me" check --process gg_tt --card card good
  refused "ABOVE the tolerance 1e-09" check --process gg_tt good
  "$me" check --process gg_tt --tolerance 0.5 good
  awk '{ text = text $0 "\n" } END { for (i = 0; i < 17000; i++) printf "%s", text }' good >long
  "$me" eval --process gg_tt long >out
  holds "$(uniq -c out | awk '{ print $1 }') == 17000"
  head -c -15 good >short
  refused "cut off" check --process gg_tt --card card short
  refused "event:1: the file is cut off" check --process gg_tt event
  refused "cannot open missing" check --process gg_tt missing
  refused "good:1: this event has 4 particles, but gg_ttg has 5" check --process gg_ttg good
}

options() {
  "$me" --help >out
  grep -q -e --histograms out
  refused "needs --process" bench
  refused "no option --scan" xsec --process gg_tt --scan
  refused 'not "many"' bench --process gg_tt --events many
  refused "choose from: double mixed float" bench --process gg_tt --precision half
  refused "needs more than 346" xsec --process gg_tt --sqrt-s 300
  refused "diverges" xsec --process gg_ttg --pt-min 0
  refused "cannot write" xsec --process gg_tt --histograms missing/file
  "$me" bench --process gg_ttg --events 40 --seconds 0 --json >out
  holds "$(field events_per_second <out) > 0"
  "$me" bench --process gg_tt --events 100 --seconds 0 --scan --json >out
  holds "$(grep -c '"default": true' out) == 3"
  "$me" accuracy --process gg_ttg --events 16 >out
  holds "$(awk '/^flat/ { print $6 " < 1e-11 && " $9 " > 1e-9" }' out)"
}

# agrees EXPRESSION ARGUMENT...: the cross section is that many GeV^-2, within four errors of 1%.
agrees() {
  expected=$1
  shift
  "$me" xsec --card card --events 30000 --json "$@" >result
  value=$(field cross_section_pb <result) error=$(field error_pb <result)
  holds "($value - 0.3893793721e9 * $expected)^2 < 16 * $error^2 && $error < 0.01 * $value"
}

cross_sections() {
  # At 1 GeV the Z adds less than 1e-6. The cut keeps |cos theta| < 0.8.
  agrees "4 * pi / 132.507^2 / 3" --process ee_mumu --sqrt-s 1
  agrees "pi / 132.507^2 * (0.8 + 0.8^3 / 3)" --process ee_mumu --sqrt-s 1 --pt-min 0.3
  # beta = 0.8 and rho = 0.36.
  agrees "pi * 0.01 * 0.36 / (12 * 173^2) * ((1 + 0.36 + 0.36^2 / 16) * log(9) - 0.8 * (1.75 + 31 * 0.36 / 16))" \
    --process gg_tt --sqrt-s 576.6666667 --histograms csv --bins 10
  for name in m34 pt3 y4; do
    holds "($(awk -F, -v name=$name '$1 == name { sum += ($3 - $2) * $4 } END { printf "%.12g", sum }' csv) / $value - 1)^2 < 1e-14"
  done
}

# same_digits LAUNCHER...: an {} stands for the number of ranks or threads.
same_digits() {
  set -f
  job="xsec --process gg_ttg --events 3001 --json --bins 5 --histograms"
  # shellcheck disable=SC2086
  OMP_NUM_THREADS=1 "$me" $job alone.csv >alone
  for count in 2 3; do
    launcher=$(echo "$*" | sed "s/{}/$count/")
    # shellcheck disable=SC2086
    OMP_NUM_THREADS=2 $launcher "$me" $job shared.csv >shared
    cmp alone shared
    cmp alone.csv shared.csv
  done
}

case $part in
commands)
  files
  options
  cross_sections
  same_digits env 'OMP_NUM_THREADS={}'
  ;;
ranks) same_digits "$@" ;;
reference)
  [ -d "$1" ] || { echo "There are no reference files in $1." && exit 77; }
  if [ -n "${PARKA_TEST_SMALL-}" ]; then
    # Each start under a sanitizer takes seconds, so the whole check becomes two events of one file.
    awk '/^Event/ && ++events > 2 { exit } 1' "$1/gg_ttggg.txt" >few
    "$me" check --process gg_ttggg --card "$1/cards/sm.dat" few
    exit
  fi
  paths="fused kernel"
  if "$me" bench --process ee_mumu --events 1 --seconds 0 --colour-sum blas; then paths="$paths blas"; fi
  for file in "$1"/*.txt "$1"/on-shell/*.txt; do
    process=$(basename "$file" .txt)
    case $process in
    heft*) card=heft ;; susy*) card=mssm ;; smeft*) card=smeft ;; *) card=sm ;;
    esac
    for path in $paths; do "$me" check --process "$process" --colour-sum "$path" "$file"; done
    "$me" check --process "$process" --card "$1/cards/$card.dat" --alpha-s 0.118 "$file"
  done
  ;;
*) fail "no part $part" ;;
esac
