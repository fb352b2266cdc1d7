//! Prints the scene's hash.

use cairn_solver::{SimdLevel, SingleThread};

fn main() -> Result<(), Box<dyn core::error::Error>> {
    println!(
        "{:016x}",
        cairn_same_bits::hash(SimdLevel::detect(), &SingleThread)?
    );
    Ok(())
}
