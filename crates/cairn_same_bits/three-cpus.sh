#!/usr/bin/env bash
# Checks the scene's hash on x86-64, on ARM64 under qemu-user, and on wasm under Node.
#
# On x86-64 Debian it needs the packages gcc-aarch64-linux-gnu, qemu-user and nodejs, and the
# Rust targets aarch64-unknown-linux-gnu and wasm32-unknown-unknown.
set -euo pipefail
cd "$(dirname "$0")/../.."

out="${CARGO_TARGET_DIR:-target}"
expected=$(cat crates/cairn_same_bits/hash.txt)
failed=0

build() {
    cargo build --quiet --locked --release -p cairn_same_bits "$@"
}

check() {
    local name=$1 hash
    shift
    hash=$("$@")
    printf '%-14s %s\n' "$name" "$hash"
    [ "$hash" = "$expected" ] || failed=1
}

run_wasm() {
    # All that the module imports is for the clock that times its stages, which may stand still.
    node -e '
        const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
        WebAssembly.instantiate(require("fs").readFileSync(process.argv[1]), imports).then(({ instance }) =>
            console.log(BigInt.asUintN(64, instance.exports.cairn_hash()).toString(16).padStart(16, "0")))
    ' "$out/wasm32-unknown-unknown/release/cairn_same_bits.wasm"
}

build --bin same-bits
check x86-64 "$out/release/same-bits"

build --lib --target wasm32-unknown-unknown
check wasm run_wasm
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 build --lib --target wasm32-unknown-unknown
check "wasm, simd128" run_wasm

CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc build --bin same-bits --target aarch64-unknown-linux-gnu
check ARM64 qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/aarch64-unknown-linux-gnu/release/same-bits"

if [ "$failed" = 1 ]; then
    echo "not all are the recorded $expected" >&2
fi
exit "$failed"
