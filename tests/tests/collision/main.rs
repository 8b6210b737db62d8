//! Collision queries against brute force, on awkward levels, wild arguments and hostile blobs.

mod agreement;
mod baking;
mod cases;
mod contacts;
mod hostile;
#[path = "../stage/mod.rs"]
mod stage;
