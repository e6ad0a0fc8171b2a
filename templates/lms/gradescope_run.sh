#!/usr/bin/env bash
# Gradescope runs this for each upload. Set AUTOGRADER to try it on another folder.
set -euo pipefail
root="$(cd "${AUTOGRADER:-/autograder}" && pwd)"
cd "$root/source"
PATH="$PWD/venv/bin:$PATH" exec python3 -m exgen.grader.lms.gradescope "$root"
