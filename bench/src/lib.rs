//! What Kiln's benchmarks share: the seed, timing, tables, parry and generated levels.
//!
//! Each program in `src/bin` prints Markdown tables:
//!
//! ```text
//! cargo run --release --manifest-path bench/Cargo.toml --bin union
//! ```

extern crate alloc;

pub mod levels;
pub mod parry;
mod table;
mod timing;

use std::sync::OnceLock;

pub use table::{Table, figure, summarise};
pub use timing::{Timing, measure, run};

/// The run's seed: `KILN_SEED` if that is set, and otherwise a fresh one, which it names on standard error.
pub fn seed() -> u64 {
    static SEED: OnceLock<u64> = OnceLock::new();
    *SEED.get_or_init(|| match std::env::var("KILN_SEED") {
        Ok(text) => text.parse().unwrap_or_else(|_| panic!("KILN_SEED is {text:?}, not a whole number")),
        Err(_) => {
            let seed = fastrand::u32(..).into();
            eprintln!("KILN_SEED={seed} repeats these inputs");
            seed
        }
    })
}

/// Numbers from the run's [`seed`]. The same `stream` gives the same ones, and another gives others.
pub fn random(stream: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed()).u64(..) ^ stream)
}
