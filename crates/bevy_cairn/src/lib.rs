//! Fast, deterministic rigid-body physics for Bevy
