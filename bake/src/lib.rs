//! Bakes levels into Kiln's zero-copy blobs.
//!
//! ```no_run
//! use vitakiln_bake::{Options, bake, output};
//!
//! let baked = bake("castle.tmx".as_ref(), &Options::default())?;
//! output::replace("castle.kiln".as_ref(), &baked.bytes)?;
//! # Ok::<(), vitakiln_bake::Error>(())
//! ```
//!
//! An [importer](import) reads a source into a neutral [`scene`]. The [selection](select) sorts its shapes by
//! the part that they play, and each step then [writes](mod@write) the sections that the runtime's module of
//! the same name reads.

pub mod art;
mod bands;
pub mod block;
mod buckets;
pub mod collision;
pub mod decal;
pub mod density;
mod error;
pub mod export;
mod flat;
pub mod geometry;
pub mod gravity;
mod groups;
pub mod image_file;
pub mod import;
mod laser;
pub mod layout;
mod level;
pub mod model;
mod node;
mod object;
pub mod output;
pub mod overlay;
pub mod patch;
pub mod project;
mod prop;
mod property;
pub mod report;
pub mod scene;
pub mod select;
pub mod settings;
pub mod sound;
pub mod space;
mod spatial;
mod stamp;
pub mod terrain;
mod weld;
pub mod write;

pub use error::{Error, Result, nearest_name};
pub use level::{Baked, Notes, Options, bake, bake_scene, bake_settings, bake_space};
pub use stamp::{Stamp, stamp};

/// The extension of `file` in lower case, or empty.
pub fn extension(file: &std::path::Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `number` and `noun`, as in `1 hole` and `2 holes`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
