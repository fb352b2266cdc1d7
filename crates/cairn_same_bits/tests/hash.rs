//! The hash is the one in `hash.txt` on every platform, SIMD level and number of threads.
//!
//! After a change to the engine's results, renew the file:
//! `cargo run -p cairn_same_bits > crates/cairn_same_bits/hash.txt`.

use cairn_solver::{SimdLevel, ThreadPool};

#[test]
fn every_simd_level_and_thread_count_gives_the_recorded_hash() {
    for simd in SimdLevel::supported() {
        for threads in [1, 2, 8] {
            let hash = cairn_same_bits::hash(simd, &ThreadPool::new(threads).unwrap()).unwrap();
            assert_eq!(
                format!("{hash:016x}"),
                include_str!("../hash.txt").trim(),
                "{simd} on {threads} threads"
            );
        }
    }
}
