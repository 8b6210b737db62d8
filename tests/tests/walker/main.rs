//! The 3D walker and its camera, judged by geometry that shares no code with them.

mod camera;
mod hostile;
mod judge;
mod moving;
mod props;
mod roaming;
mod scenes;
mod tours;
