//! Builds real programs for the Vita, packs them, and checks what an emulator would forgive.

mod executable;
mod loader;
mod package;
mod unpack;

use std::path::Path;
use std::sync::LazyLock;

use unpack::unpack;
use vitakiln_build::{Elf, Result, Toolchain};

static TOOLCHAIN: LazyLock<Toolchain> = LazyLock::new(|| {
    let target_dir = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    Toolchain::set_up(target_dir).unwrap_or_else(|error| panic!("{error}"))
});

/// Builds `bin` of the package in `folder`, which is relative to this one.
fn build(folder: &str, bin: &str, rustc_arguments: &[&str]) -> Result<Elf> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("Cargo.toml");
    TOOLCHAIN.build_with(&manifest, bin, rustc_arguments)
}

/// The program in `tests/program`.
fn references(rustc_arguments: &[&str]) -> Result<Elf> {
    build("tests/program", "references", rustc_arguments)
}
