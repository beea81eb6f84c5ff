#!/bin/bash
# Usage: scripts/capture-fixtures.sh [NAME...]
#
# Runs fixtures/projects/NAME/run.sh (all of them by default) into fixtures/captured/NAME.log, then
# derives labels.jsonl from each project's header. fixtures/README.md describes the header.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
projects=$root/fixtures/projects
captured=$root/fixtures/captured
scratch=/tmp/build
# Tools print their own paths, so none is taken from a home folder.
tool_path=${FIXTURE_PATH:+$FIXTURE_PATH:}/usr/local/bin:/usr/bin:/bin

# Prints the value of one field of a project's header.
field() {
  sed -n "s/^# $2: //p" "$projects/$1/run.sh"
}

missing_tool() {
  local tool
  for tool in $(field "$1" Needs); do
    [[ -e $tool ]] || PATH=$tool_path type -P "$tool" >/dev/null || { echo "$tool"; return; }
  done
}

# Runs a command as nobody@builder, with a network that is only a private loopback and an empty Nix
# store of its own. Whatever the command leaves running ends with it.
isolated() {
  unshare --map-root-user --net --uts --mount --pid --fork --kill-child --mount-proc sh -ec '
    PATH=$PATH:/usr/sbin:/sbin ip link set lo up
    hostname builder
    if [ -d /nix ]; then mount -t tmpfs none /nix; fi
    unshare --map-user=65534 --map-group=65534 "$@"' sh "$@"
}

# Builds a fresh copy of a project, and exits as its run.sh did.
build() (
  rm -rf "${scratch:?}/$1" "$scratch/home"
  mkdir -p "$scratch/home"
  cp -R "$projects/$1" "$scratch/$1"
  cd "$scratch/$1"
  isolated env -i PATH="$tool_path" HOME="$scratch/home" USER=nobody LANG=C.UTF-8 TZ=UTC \
    nice bash run.sh </dev/null
)

# Prints a JSON list of ranges: from each line that matches Cause to the next that matches Through.
cause_ranges() {
  CAUSE=$(field "$1" Cause) THROUGH=$(field "$1" Through) perl -ne '
    s/\e\[[0-9;]*[A-Za-z]|\r//g;
    $first = $. if !$first && $ENV{CAUSE} && /$ENV{CAUSE}/;
    next unless $first && (!$ENV{THROUGH} || /$ENV{THROUGH}/);
    push @ranges, "[$first,$.]";
    $first = 0;
    END { print "[", join(",", @ranges), "]" }' "$2"
}

# Prints why a log is not what its project declares, if it is not.
objection() {
  local name=$1 log=$2 status=$3 outcome
  outcome=$(field "$name" Outcome)
  if grep -qaF -e "$HOME/" -e "$root" "$log"; then
    echo "holds a path of this machine"
  elif [[ $outcome == failed && $status == 0 || $outcome != failed && $status != 0 ]]; then
    echo "is declared $outcome, but run.sh exited with $status"
  elif [[ $outcome == failed && $(cause_ranges "$name" "$log") == '[]' ]]; then
    echo "does not show the planted cause"
  fi
}

capture() {
  local name=$1 log=$scratch/$1.log status=0 reason
  reason=$(missing_tool "$name")
  if [[ $reason ]]; then
    echo "$name: skipped, no $reason"
    return
  fi
  # Through a pipe, as in CI: tools that reopen /dev/stderr would truncate a file.
  build "$name" 2>&1 | cat >"$log" || status=$?
  reason=$(objection "$name" "$log" "$status")
  if [[ $reason ]]; then
    echo "$name: $log $reason" >&2
    return 1
  fi
  cp "$log" "$captured/$name.log"
  if [[ $name == example ]]; then cp "$log" "$root/resources/example.log"; fi
  echo "$name: $(wc -l <"$log") lines"
}

label() {
  local name=$1 good
  good=$(field "$name" Good)
  printf '{"file":"%s.log","outcome":"%s","cause":%s%s}\n' "$name" "$(field "$name" Outcome)" \
    "$(cause_ranges "$name" "$captured/$name.log")" "${good:+,\"good\":\"$good.log\"}"
}

names=("$@")
if ((${#names[@]} == 0)); then mapfile -t names < <(ls "$projects"); fi
for name in "${names[@]}"; do
  if [[ ! $name =~ ^[a-z0-9-]+$ || ! -f $projects/$name/run.sh ]]; then
    echo "$name: no such project in fixtures/projects" >&2
    exit 2
  fi
done

mkdir -p "$scratch"
failed=0
for name in "${names[@]}"; do capture "$name" || failed=1; done
for log in "$captured"/*.log; do label "$(basename "$log" .log)"; done >"$captured/labels.jsonl"
exit "$failed"
