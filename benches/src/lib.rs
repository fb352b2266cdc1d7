//! Benchmarks for Cairn
