# Sourced by the other scripts: puts the tools that scripts/setup provides first on PATH.
# tests/hazmut/support/tools.rs reads the same folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/hazmut-dev
tools=$cache/tools

use_tools() {
    export JAVA_HOME=$tools/jdk
    export PATH=$tools/jdk/bin:$tools/maven/bin:$tools/gradle/bin:$tools/kotlin/bin:$PATH
}

use_android_sdk() {
    export ANDROID_HOME=$tools/android
}

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "error: $*"
    exit 1
}
