//! Gravity lookups against brute force in `f64`, and the parts that feed them.

mod baking;
mod hostile;
mod judge;
mod lookups;
mod ribbons;
mod scenes;
mod upright;
