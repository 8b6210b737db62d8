//! All of Kiln that runs in a game: `no_std`, with no allocator.
//!
//! A game implements [`Game`], and [`main!`] makes it the program. This one scrolls over a 2D level:
//!
//! ```
//! use vitakiln::{Camera, DrawList, Flow, Full, Game, Input, Level, STEP, System, Vec2, milliseconds};
//!
//! #[derive(Debug, Default)]
//! struct Tour {
//!     centre: Vec2,
//!     steps: u32,
//! }
//!
//! impl Game for Tour {
//!     fn enter(&mut self, level: &Level<'_>) {
//!         self.centre = level.bounds().centre();
//!     }
//!
//!     fn update(&mut self, _: &Level<'_>, input: &Input, _: &mut System) -> Flow {
//!         self.centre += input.direction() * 120.0 * STEP;
//!         self.steps += 1;
//!         Flow::Stay
//!     }
//!
//!     fn draw(&self, level: &Level<'_>, list: &mut DrawList<'_>) -> Result<(), Full> {
//!         level.art().draw(list, &Camera { centre: self.centre, zoom: 2.0 }, milliseconds(self.steps))
//!     }
//! }
//! ```
//!
//! A [`Level`] leads to all that was baked:
//!
//! | For | See |
//! | --- | --- |
//! | 2D levels | [`art`], [`collision`], [`mover`], [`object`], [`prop`], [`laser`], [`overlay`], [`density`] |
//! | 3D levels | [`model`], [`terrain`], [`gravity`], [`walker`], [`node`] |
//! | Both | [`bullet`], [`decal`], [`radial`], [`sound`], [`save`], [`replay`] |
#![cfg_attr(not(test), no_std)]
#![cfg_attr(target_os = "vita", feature(stdarch_arm_neon_intrinsics))]

mod among;
pub mod art;
pub mod blob;
pub mod bullet;
mod camera;
mod clock;
pub mod collision;
mod colour;
pub mod debug;
pub mod decal;
pub mod density;
pub mod draw;
pub mod figure;
pub mod footprint;
mod game;
pub mod gravity;
pub mod gxp;
mod input;
mod lanes;
pub mod laser;
mod level;
pub mod math;
pub mod model;
pub mod mover;
pub mod node;
pub mod object;
mod order;
pub mod overlay;
pub mod prop;
pub mod property;
pub mod radial;
pub mod raster;
mod rect;
pub mod replay;
pub mod save;
pub mod sound;
mod system;
pub mod terrain;
mod touch;
pub mod tree;
#[cfg(target_os = "vita")]
#[allow(unsafe_code)]
pub mod vita;
pub mod vita_memory;
pub mod walker;

pub use camera::{Camera, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH};
pub use clock::Clock;
pub use colour::Colour;
pub use draw::{DrawList, Full};
pub use game::{Flow, Game, STEP, STEPS_A_SECOND, milliseconds};
pub use glam::{self, Affine2, Affine3A, Vec2, Vec3};
pub use input::{Buttons, Input, Pad};
pub use level::{Level, LevelRecord};
pub use rect::Rect;
pub use system::{Clocks, CpuClock, GpuClock, System};
pub use touch::{Finger, Panel, Touch, Touches};
