#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image. Its own Python is too old for exgen, so uv supplies one.
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -m pip --version > /dev/null 2>&1; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --quiet --target uv uv
uv/bin/uv venv --python "$(cat python-version)" venv
uv/bin/uv pip install --python venv/bin/python --compile-bytecode --requirement requirements.txt
venv/bin/python -c "import exgen.grader.lms.gradescope"
